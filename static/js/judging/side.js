// What stands beside the phrase, or on a phone between it and the verdicts: the list, the text or the real page.
import { PagePane } from "./page-pane.js";
import { TextPane } from "./text-pane.js";
import { $ } from "./view.js";

const narrow = matchMedia("(max-width: 50rem)");
const tabs = [...document.querySelectorAll("[data-show]")];

export class Side {
  #phrase = null;
  #occurrence = 0;

  /** `changed()` hears when there is more room for the sentences, or less. */
  constructor(documentFirst, changed) {
    this.changed = changed;
    this.panes = { text: new TextPane(), ...($("page-pane") && { page: new PagePane(narrow.matches) }) };
    for (const tab of tabs) tab.addEventListener("click", () => this.show(tab.dataset.show));
    $("occurrence-before").addEventListener("click", () => this.step(-1));
    $("occurrence-after").addEventListener("click", () => this.step(1));
    narrow.addEventListener("change", () => this.show(this.shown in this.panes ? this.shown : this.#plain));
    addEventListener("resize", changed);
    new ResizeObserver(() => this.#measure()).observe(document.body);
    this.show(documentFirst && this.#plain === "list" ? "text" : this.#plain);
  }

  get #plain() {
    return narrow.matches && $("contexts") ? "sentences" : "list";
  }

  show(name) {
    $("desk").dataset.shown = this.shown = name;
    for (const tab of tabs) tab.ariaPressed = tab.dataset.show === name;
    this.changed();
    this.#draw();
  }

  cycle() {
    const names = [this.#plain, ...Object.keys(this.panes)];
    this.show(names[(Math.max(names.indexOf(this.shown), 0) + 1) % names.length]);
  }

  /** When all is judged there are no sentences, and the list takes their place. */
  turnTo(phrase) {
    if (!phrase !== !this.#phrase && !(this.shown in this.panes)) this.show(phrase ? this.#plain : "list");
    this.#phrase = phrase;
    this.#occurrence = 0;
    this.#draw();
  }

  step(by) {
    if (!(this.shown in this.panes)) return this.show("text");
    const count = this.panes.text.countOf(this.#phrase);
    if (count) this.#occurrence = (this.#occurrence + by + count) % count;
    this.#draw();
  }

  /** Each part is drawn when it arrives, for the phrase that is current then. */
  async #draw() {
    const pane = this.panes[this.shown];
    if (!pane) return;
    this.panes.text.load().then(() => this.#drawCount());
    if (await pane.load()) pane.mark(this.#phrase, this.#occurrence);
  }

  #drawCount() {
    const count = this.panes.text.countOf(this.#phrase);
    $("occurrences").hidden = count === undefined;
    $("occurrence-count").textContent = count ? `Occurrence ${this.#occurrence + 1} of ${count}` : "Not in the text";
    for (const button of $("occurrences").querySelectorAll("button")) button.ariaDisabled = count < 2;
  }

  /** On a phone the desk takes what is left of the screen. */
  #measure() {
    const above = `${Math.ceil($("desk").getBoundingClientRect().top + scrollY)}px`;
    if (above === $("desk").style.getPropertyValue("--above")) return;
    requestAnimationFrame(() => {
      $("desk").style.setProperty("--above", above);
      this.changed();
    });
  }
}
