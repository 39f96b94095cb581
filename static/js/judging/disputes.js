// Asks the judge about each phrase that another tab has answered otherwise, and tells of refused saves.
import { element, notice, quoted } from "../notices.js";

const spelledOut = (verdict) => verdict[0].toUpperCase() + verdict.slice(1).replaceAll("_", " ");
const NOTE_WORDS = {
  comment: (text) => ` with the comment “${text}”`,
  correction: (text) => ` with the wording “${text}”`,
  same_as: () => " as the same as another phrase",
};
const nameOf = (save) => (save.text ? quoted(save.text, save.lang) : ["A phrase"]);

export const refusalOf = (save, reason) => [...nameOf(save), ` was not saved. ${reason}`];

export class Disputes {
  #shown = new Map();

  constructor(queue, place, labelOf = spelledOut) {
    Object.assign(this, { queue, place, labelOf });
  }

  draw() {
    for (const [id, shown] of this.#shown) {
      if (this.queue.disputes.has(id)) continue;
      shown.remove();
      this.#shown.delete(id);
    }
    for (const [id, stored] of this.queue.disputes) {
      if (!this.#shown.has(id)) this.#shown.set(id, this.place.appendChild(this.#ask(id, stored)));
    }
  }

  #ask(id, stored) {
    const ours = this.queue.latestFor(id);
    const differing = Object.keys(NOTE_WORDS).filter((name) => (ours[name] ?? "") !== (stored[name] ?? ""));
    const commented = (answer) =>
      differing.flatMap((name) => (answer[name] ? NOTE_WORDS[name](answer[name]) : [])).join(" and");
    const theirs = ` was judged “${this.labelOf(stored.verdict)}” in another tab${commented(stored)}.`;
    const change = ours.verdict ? `Change to “${this.labelOf(ours.verdict)}”` : "Take it back";
    const button = (label, keepOurs) =>
      element("button", { type: "button", className: "button small", onclick: () => this.queue.decide(id, keepOurs) }, label);
    const yours = commented(ours) && ` You judged it${commented(ours)}.`;
    return notice("warning row", element("span", {}, ...nameOf(ours), theirs + yours), button(change, true), button("Keep that", false));
  }
}
