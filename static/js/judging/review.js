// The phrases on this page and the judge's place among them. A phrase's answer is its newest waiting
// save, or else what the server has stored. A note, such as a comment, is a draft until a save carries it.
import { NOTES, notesOf } from "./merging.js";

export class Review {
  #undoable = [];

  /** An index into `phrases`, or `phrases.length` when all are judged and the judge is past them. */
  position = 0;

  constructor({ phrases, queue, drafts, clock }) {
    Object.assign(this, { phrases, queue, drafts, clock });
    this.byId = new Map(phrases.map((phrase) => [phrase.id, phrase]));
    this.position = this.#nextUnjudged(-1);
  }

  get current() {
    return this.phrases[this.position];
  }

  get judged() {
    return this.phrases.filter((phrase) => this.answerOf(phrase).verdict).length;
  }

  get canUndo() {
    return this.#undoable.length > 0;
  }

  answerOf(phrase) {
    const waiting = !this.queue.disputes.has(phrase.id) && this.queue.latestFor(phrase.id);
    if (!waiting) return phrase.stored;
    return { verdict: waiting.verdict, ...notesOf(waiting, phrase.stored), version: waiting.version + 1, waiting: true };
  }

  notesOn(phrase) {
    return notesOf(this.drafts.get(phrase.id)?.notes ?? {}, this.answerOf(phrase));
  }

  /** A draft remembers the answer that it was begun on. */
  draft(phrase, changes) {
    const { was, notes } = this.drafts.get(phrase.id) ?? { was: this.answerOf(phrase) };
    const changed = Object.entries({ ...notes, ...changes }).filter(([name, text]) => text.trim() !== was[name]);
    if (changed.length) this.drafts.set(phrase.id, { id: phrase.id, notes: Object.fromEntries(changed), was });
    else this.drafts.delete(phrase.id);
  }

  /** Save the drafts of the phrases that have a verdict to carry them. */
  saveDrafts() {
    for (const { id } of this.drafts.values()) {
      const verdict = this.byId.has(id) && this.answerOf(this.byId.get(id)).verdict;
      if (verdict) this.#save(this.byId.get(id), verdict);
    }
  }

  judge(verdict) {
    this.#undoable.push({ position: this.position, verdict: this.answerOf(this.current).verdict });
    this.#save(this.current, verdict);
    this.position = this.#nextUnjudged(this.position);
  }

  /** Takes back a verdict, and never a note. */
  undo() {
    const { position, verdict } = this.#undoable.pop();
    this.position = position;
    this.#save(this.current, verdict);
  }

  goTo(position) {
    const last = this.phrases.length - (this.judged < this.phrases.length ? 1 : 0);
    this.position = Math.max(0, Math.min(position, last));
  }

  goToUnjudged() {
    this.position = this.#nextUnjudged(-1);
  }

  /** Take the server's word on a phrase, unless a later word is already here. */
  learn(state) {
    const { id, verdict, version } = state;
    const phrase = this.byId.get(id);
    if (phrase && version > phrase.stored.version) phrase.stored = { verdict, ...notesOf(state), version };
    if (!this.current) this.goToUnjudged();
  }

  #save(phrase, verdict) {
    const { id, text, lang } = phrase;
    const [now, draft] = [this.answerOf(phrase), this.drafts.get(id)];
    // A draft that another tab's note has overtaken starts from the older version, and meets its conflict.
    const overtaken = draft && Object.keys(draft.notes).some((name) => now[name] && draft.was[name] !== now[name]);
    const was = overtaken ? draft.was : now;
    const notes = Object.fromEntries(NOTES.map((name) => [name, this.notesOn(phrase)[name].trim()]));
    const started = { version: was.version, was, active_ms: this.clock.take() };
    this.queue.add({ id, text, lang, verdict, ...notesOf(verdict ? notes : {}), ...started });
    this.drafts.delete(id);
    if (!verdict) this.draft(phrase, notes);
  }

  #nextUnjudged(after) {
    const open = this.phrases.flatMap((phrase, index) => (this.answerOf(phrase).verdict ? [] : [index]));
    return open.find((index) => index > after) ?? open[0] ?? this.phrases.length;
  }
}
