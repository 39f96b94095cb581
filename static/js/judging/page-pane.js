// A PDF's real page, as a picture with the phrase marked. Pictures are asked for one at a time, as they are needed.
import { element } from "../notices.js";
import { $ } from "./view.js";

export class PagePane {
  #loading = null;
  #layout = null;
  #pictures = new Map();
  #drawing = false;
  #wanted = { page: 1, marks: [] };

  constructor(zoomed) {
    $("sheet-of-paper").classList.toggle("zoomed", zoomed);
    $("sheet-of-paper").addEventListener("click", () => {
      $("sheet-of-paper").classList.toggle("zoomed");
      this.#draw();
    });
    $("page-before").addEventListener("click", () => this.#leaf(-1));
    $("page-after").addEventListener("click", () => this.#leaf(1));
  }

  load() {
    return (this.#loading ??= this.#fetch());
  }

  mark(phrase, occurrence) {
    const marks = this.#layout.marks[phrase?.id] ?? [];
    const current = marks[occurrence];
    this.#wanted = { page: current?.[0] ?? this.#wanted.page, marks, current, lost: marks.length > 0 && !current };
    this.#draw();
  }

  #leaf(by) {
    if (!this.#layout) return;
    const page = Math.min(Math.max(this.#wanted.page + by, 1), this.#layout.pages);
    this.#wanted = { ...this.#wanted, page, lost: false };
    this.#draw();
  }

  async #draw() {
    if (this.#drawing) return;
    const { page } = this.#wanted;
    if (this.#pictures.has(page)) return this.#show(this.#wanted);
    this.#drawing = true;
    $("page-state").textContent = `Drawing page ${page}…`;
    $("sheet-of-paper").querySelectorAll("mark").forEach((mark) => mark.remove());
    const picture = element("img", { alt: `Page ${page}. Its words are under Text.`, src: $("page-pane").dataset.url.replace(/marks\.json.*/, `${page}.jpg`) });
    const arrived = await new Promise((resolve) => Object.assign(picture, { onload: () => resolve(true), onerror: () => resolve(false) }));
    this.#drawing = false;
    if (arrived) this.#pictures.set(page, picture);
    if (arrived || page !== this.#wanted.page) this.#draw();
    else $("page-state").textContent = "This page could not be fetched. Choose Page to try again.";
  }

  #show({ page, marks, current, lost }) {
    const boxes = marks.filter((mark) => mark?.[0] === page).flatMap((mark) => mark[1].map((box) => markAt(box, mark === current)));
    $("sheet-of-paper").replaceChildren(this.#pictures.get(page), ...boxes);
    $("page-state").textContent = `Page ${page} of ${this.#layout.pages}${lost ? ". This occurrence is marked only in the text." : ""}`;
    $("page-before").ariaDisabled = page === 1;
    $("page-after").ariaDisabled = page === this.#layout.pages;
    const [pane, target] = [$("page-pane"), boxes.find((box) => box.className)];
    if (!target) return pane.scrollTo(pane.scrollLeft, 0);
    pane.scrollTo(target.offsetLeft + (target.offsetWidth - pane.clientWidth) / 2, target.offsetTop - pane.clientHeight / 3);
  }

  async #fetch() {
    $("page-state").textContent = "Finding the phrases on the pages…";
    try {
      const response = await fetch($("page-pane").dataset.url);
      const answer = await response.json();
      if (response.ok) return Boolean((this.#layout = answer));
      $("page-state").textContent = answer.detail;
      if (response.status === 400) return false; // asking again would not help
    } catch {
      $("page-state").textContent = "The pages could not be fetched. Choose Page to try again.";
    }
    this.#loading = null;
    return false;
  }
}

function markAt([left, top, right, bottom], isCurrent) {
  const mark = element("mark", { className: isCurrent ? "current" : "" });
  const shares = { left, top, width: right - left, height: bottom - top };
  for (const [name, share] of Object.entries(shares)) mark.style[name] = `${100 * share}%`;
  return mark;
}
