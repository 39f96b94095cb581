// Draws a review. The plain form that the server sent supplies the phrases and their contexts.

export const $ = (id) => document.getElementById(id);

export const verdictButtons = [...document.querySelectorAll("button[data-verdict]")];
const buttonOf = (verdict) => verdictButtons.find((button) => button.dataset.verdict === verdict);
export const labelOf = (verdict) => buttonOf(verdict)?.dataset.label;

export function readPhrases() {
  return [...$("sheet").querySelectorAll("[data-phrase]")].map((entry) => ({
    id: entry.dataset.phrase,
    text: entry.querySelector("legend").textContent,
    contexts: entry.querySelector(".contexts"),
    stored: {
      // The attributes, not the live values, which a browser may have restored from before a reload.
      verdict: entry.querySelector("[checked]")?.value ?? null,
      comment: entry.querySelector("[name^=comment]").defaultValue,
      version: Number(entry.dataset.version),
    },
  }));
}

export class View {
  #shown = null;

  constructor(review, { offset, total, judgedElsewhere, numbersOnly }) {
    Object.assign(this, { review, offset, total, judgedElsewhere });
    this.rows = review.phrases.map((phrase, index) => {
      const row = $("phrase-row").content.cloneNode(true);
      const button = row.querySelector("button");
      button.dataset.index = index;
      // Where phrases come twice, a list of their wordings would let the first verdict be copied.
      button.firstElementChild.textContent = numbersOnly ? `Phrase ${offset + index + 1}` : phrase.text;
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
    $("back").ariaDisabled = review.position === 0;
    $("forward").ariaDisabled = !review.current;
    $("undo").ariaDisabled = !review.canUndo;
    const verdict = review.current && review.answerOf(review.current).verdict;
    for (const button of verdictButtons) button.ariaPressed = button.dataset.verdict === verdict;
    if (this.#shown !== review.current) this.#turnTo(review.current);
    if (review.current) this.#drawComment(review.commentOn(review.current), verdict);
  }

  /** Tell a screen reader what happened, and where the judge is now. */
  announce(happened = "") {
    const { current } = this.review;
    const verdict = current && labelOf(this.review.answerOf(current).verdict);
    const place = current ? `${$("place").textContent}: ${current.text}. ${verdict ? `Judged: ${verdict}.` : ""}` : "";
    $("announcer").textContent = `${happened} ${place}`;
  }

  #drawComment(comment, verdict) {
    // A space that has just been typed is not in the saved comment.
    if ($("comment").value.trim() !== comment.trim()) $("comment").value = comment;
    $("draft-hint").hidden = Boolean(verdict) || !comment.trim();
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
    $("phrase").textContent = phrase.text;
    $("contexts")?.replaceChildren(phrase.contexts.cloneNode(true));
    $("contexts")?.scrollTo(0, 0);
    $("comment").value = this.review.commentOn(phrase);
    if (wasFinished) $("phrase").focus();
    const row = this.rows[this.review.position];
    $("phrase-list").scrollTop = row.offsetTop - $("phrase-list").clientHeight / 2;
    $("judging").dispatchEvent(new CustomEvent("turned"));
  }
}
