// Draws a review. The plain form that the server sent supplies the phrases and their contexts.

import { element, quoted } from "../notices.js";

export const $ = (id) => document.getElementById(id);

export const verdictButtons = [...document.querySelectorAll("button[data-verdict]")];
const buttonOf = (verdict) => verdictButtons.find((button) => button.dataset.verdict === verdict);
export const labelOf = (verdict) => buttonOf(verdict)?.dataset.label;

/** An instruction check stands in a phrase's place, but has no wording to correct and repeats nothing. */
const instructions = new Set($("judging").dataset.instructions?.split(" "));
export const isInstruction = (id) => instructions.has(id);

/** The document's. The page around it is in English. */
export const lang = $("judging").dataset.language;

export function readPhrases() {
  return [...$("sheet").querySelectorAll("[data-phrase]")].map((entry) => ({
    id: entry.dataset.phrase,
    text: entry.querySelector("legend").textContent,
    lang: isInstruction(entry.dataset.phrase) ? "en" : lang,
    contexts: entry.querySelector(".contexts"),
    stored: {
      // The attributes, not the live values, which a browser may have restored from before a reload.
      verdict: entry.querySelector("[checked]")?.value ?? null,
      comment: entry.querySelector("[name^=comment]").defaultValue,
      correction: entry.dataset.correction ?? "",
      same_as: entry.dataset.sameAs ?? "",
      version: Number(entry.dataset.version),
    },
  }));
}

export const readAdditions = () => [...$("sheet").querySelectorAll("[name=remove]")].map((box) => box.value);

export class View {
  #shown = null;

  constructor(review, additions, { offset, total, judgedElsewhere, numbersOnly }) {
    Object.assign(this, { review, additions, offset, total, judgedElsewhere });
    /** By id; those of the review's other pages come when the server has been asked. */
    this.wordings = new Map(review.phrases.map(({ id, text }) => [id, text]));
    this.rows = review.phrases.map((phrase, index) => {
      const row = $("phrase-row").content.cloneNode(true);
      const button = row.querySelector("button");
      button.dataset.index = index;
      // Where phrases come twice, a list of their wordings would let the first verdict be copied.
      button.firstElementChild.textContent = numbersOnly ? `Phrase ${offset + index + 1}` : phrase.text;
      if (!numbersOnly) button.firstElementChild.lang = phrase.lang;
      $("phrase-list").append(row);
      return button;
    });
  }

  draw() {
    const { review } = this;
    review.phrases.forEach((phrase, index) => this.#drawRow(this.rows[index], phrase));
    this.#drawProgress();
    $("question").hidden = !review.current;
    $("finished").hidden = Boolean(review.current);
    $("desk").classList.toggle("finished", !review.current);
    $("back").ariaDisabled = review.position === 0;
    $("forward").ariaDisabled = !review.current;
    $("undo").ariaDisabled = !review.canUndo;
    const verdict = review.current && review.answerOf(review.current).verdict;
    for (const button of verdictButtons) button.ariaPressed = button.dataset.verdict === verdict;
    if (this.#shown !== review.current) this.#turnTo(review.current);
    if (review.current) this.#drawNotes(review.notesOn(review.current), verdict);
    this.#drawAdditions();
  }

  /** As many whole sentences as there is room for. */
  drawContexts() {
    const [box, phrase] = [$("contexts"), this.review.current];
    if (!box || !phrase) return;
    const sentences = phrase.contexts.cloneNode(true);
    box.replaceChildren(sentences);
    box.scrollTo(0, 0);
    while (box.scrollHeight > box.clientHeight && sentences.children.length > 1) sentences.lastElementChild.remove();
  }

  /** Tell a screen reader what happened, and where the judge is now. */
  announce(happened = "") {
    const { current } = this.review;
    const verdict = current && labelOf(this.review.answerOf(current).verdict);
    const wording = current && element("span", { lang: current.lang }, current.text);
    const place = current ? [`${$("place").textContent}: `, wording, `. ${verdict ? `Judged: ${verdict}.` : ""}`] : [];
    $("announcer").replaceChildren(`${happened} `, ...place);
  }

  #drawNotes({ comment, correction, same_as }, verdict) {
    // A space that has just been typed is not in the saved comment.
    if ($("comment").value.trim() !== comment.trim()) $("comment").value = comment;
    const twin = this.wordings.has(same_as) ? quoted(this.wordings.get(same_as), lang) : ["another phrase"];
    const notes = element("p", {});
    if (correction) notes.append("Your wording: ", ...quoted(correction, lang), ". ");
    if (same_as) notes.append("Same as ", ...twin, ".");
    const said = notes.textContent;
    const waits = !verdict && Boolean(comment.trim() || said);
    if ($("amendments").textContent === said && $("draft-hint").hidden !== waits) return;
    $("amendments").replaceChildren(...notes.childNodes);
    $("draft-hint").hidden = !waits;
    this.drawContexts();
  }

  #drawAdditions() {
    const { texts } = this.additions;
    for (const list of document.querySelectorAll(".additions")) {
      if (list.dataset.shown === texts.join("\n")) continue;
      list.dataset.shown = texts.join("\n");
      const button = (value) => element("button", { type: "button", className: "link", ariaLabel: `Remove “${value}”`, value }, "Remove");
      list.replaceChildren(...texts.map((text) => element("li", {}, element("span", { lang }, text), button(text))));
    }
  }

  #drawRow(row, phrase) {
    const { verdict, waiting } = this.review.answerOf(phrase);
    const badge = row.lastElementChild;
    const label = verdict ? labelOf(verdict) + (waiting ? " …" : " ✓") : "";
    if (badge.textContent !== label) {
      badge.textContent = label;
      badge.className = verdict ? `badge ${buttonOf(verdict)?.className}` : "";
    }
    row.ariaCurrent = phrase === this.review.current ? "true" : null;
  }

  #drawProgress() {
    const { queue } = this.review;
    const judged = this.judgedElsewhere + this.review.judged;
    $("progress").value = judged;
    $("progress-text").textContent = `${judged} of ${this.total} judged`;
    const stuck = queue.obstacle || queue.disputes.size;
    const waiting = stuck ? `${queue.size} not saved yet` : "Saving…";
    const refused = !$("refusal").hidden;
    const done = refused ? "Not all saved" : judged ? "All saved" : "Saves as you go";
    $("save-state").textContent = queue.size ? waiting : done;
    $("save-state").className = `badge ${stuck || refused ? "warning" : queue.size || !judged ? "neutral" : "success"}`;
    for (const notice of document.querySelectorAll("[data-obstacle]")) {
      notice.hidden = notice.dataset.obstacle !== queue.obstacle;
    }
  }

  #turnTo(phrase) {
    const wasFinished = this.#shown === undefined;
    this.#shown = phrase;
    if (!phrase) return $("finish").focus();
    $("place").textContent = `Phrase ${this.offset + this.review.position + 1} of ${this.total}`;
    Object.assign($("phrase"), { textContent: phrase.text, lang: phrase.lang });
    $("phrase").classList.toggle("instruction", isInstruction(phrase.id));
    for (const tool of document.querySelectorAll("#correct, #same")) tool.ariaDisabled = isInstruction(phrase.id);
    this.drawContexts();
    $("comment").value = this.review.notesOn(phrase).comment;
    if (wasFinished) $("phrase").focus();
    const row = this.rows[this.review.position];
    $("phrase-list").scrollTop = row.offsetTop - $("phrase-list").clientHeight / 2;
    $("judging").dispatchEvent(new CustomEvent("turned", { detail: phrase }));
  }
}
