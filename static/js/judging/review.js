// The phrases on this page and the judge's place among them. A phrase's answer is its newest waiting
// save, or else what the server has stored.

export class Review {
  #undoable = [];

  /** An index into `phrases`, or `phrases.length` when all are judged and the judge is past them. */
  position = 0;

  constructor({ phrases, queue, clock }) {
    Object.assign(this, { phrases, queue, clock });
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
    const waiting = this.queue.latestFor(phrase.id);
    return waiting ? { ...waiting, version: waiting.version + 1, waiting: true } : phrase.stored;
  }

  judge(verdict, comment) {
    this.#undoable.push({ position: this.position, answer: this.answerOf(this.current) });
    this.save(this.current, verdict, comment);
    this.position = this.#nextUnjudged(this.position);
  }

  undo() {
    const { position, answer } = this.#undoable.pop();
    this.position = position;
    this.save(this.current, answer.verdict, answer.comment);
  }

  goTo(position) {
    const last = this.phrases.length - (this.judged < this.phrases.length ? 1 : 0);
    this.position = Math.max(0, Math.min(position, last));
  }

  goToUnjudged() {
    this.position = this.#nextUnjudged(-1);
  }

  save(phrase, verdict, comment) {
    const { version } = this.answerOf(phrase);
    this.queue.add({ id: phrase.id, verdict, comment, version, active_ms: this.clock.take() });
  }

  /** Take the server's word on a phrase, unless a later word is already here. */
  learn({ id, verdict, comment, version }) {
    const phrase = this.byId.get(id);
    if (phrase && version > phrase.stored.version) phrase.stored = { verdict, comment, version };
    if (!this.current) this.goToUnjudged();
  }

  #nextUnjudged(after) {
    const open = this.phrases.flatMap((phrase, index) => (this.answerOf(phrase).verdict ? [] : [index]));
    return open.find((index) => index > after) ?? open[0] ?? this.phrases.length;
  }
}
