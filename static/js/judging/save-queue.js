// Saves that the server has not acknowledged yet. Each is written to storage before it is sent, so a
// reload or a closed tab loses none, and carries an operation id, so sending it twice applies it once.
// A save also names the answer that it started from: its `version`, and what that `was`.
// Adding a phrase and taking it back are saves too, with `added` true or false.
import { areAlike, mergedNotes, notesOf, reconciled } from "./merging.js";
import { sendSave } from "./server.js";
import { Shelf } from "./storage.js";

const LONGEST_WAIT_MS = 3000;

export class SaveQueue {
  #saves = new Map();
  #sending = false;
  #failures = 0;
  #timer;
  /** Why the first save is waiting, or null. */
  obstacle = null;
  /** By phrase, what another tab has stored against ours. Our saves stay in storage until the judge decides. */
  disputes = new Map();

  /** `settled(save, {state, refusal})` hears the server's word on a save, and `changed()` of every try. */
  constructor({ scope, settled, changed }) {
    Object.assign(this, { scope, shelf: new Shelf(scope, "save"), settled, changed });
    this.#adoptStored();
  }

  get size() {
    return this.#saves.size;
  }

  get waiting() {
    return this.#inOrder();
  }

  latestFor(id) {
    return this.#of(id).at(-1);
  }

  /** A new answer for a phrase in dispute is the judge's decision. */
  add(fields) {
    if (this.disputes.has(fields.id)) this.#drop(fields.id);
    this.#put(fields);
    this.flush();
  }

  /** End a dispute with our answer, or with the stored one. */
  decide(id, keepOurs) {
    const stored = this.disputes.get(id);
    const ours = this.latestFor(id);
    const { notes } = mergedNotes(this.#of(id), stored);
    this.#replace(ours, stored, keepOurs ? { ...ours, ...notes } : stored);
    this.changed();
    this.flush();
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    this.#adoptStored();
    while (this.#next && (await this.#send(this.#next)));
    this.#sending = false;
  }

  get #next() {
    return this.#inOrder().find((save) => !this.disputes.has(save.id));
  }

  async #send(save) {
    const outcome = await sendSave(save, this.scope);
    this.obstacle = outcome.obstacle ?? null;
    if (this.obstacle) {
      this.#timer = setTimeout(() => this.flush(), Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS));
    } else {
      this.#failures = 0;
      this.#settle(save, outcome);
    }
    this.changed();
    return !this.obstacle;
  }

  /** After a conflict, none of the phrase's later saves may go: each counted on the one before. */
  #settle(save, { state, conflict, refusal }) {
    if (conflict) {
      const answer = reconciled(this.#of(save.id), conflict);
      if (answer) this.#replace(this.latestFor(save.id), conflict, answer);
      else this.disputes.set(save.id, conflict);
    } else {
      this.#remove(save);
    }
    this.settled(save, { state: state ?? conflict, refusal });
  }

  #replace(latest, stored, answer) {
    const active_ms = this.#of(latest.id).reduce((total, save) => total + save.active_ms, 0);
    this.#drop(latest.id);
    if (areAlike(answer, stored)) return;
    this.#put({ ...latest, verdict: answer.verdict, ...notesOf(answer), active_ms, version: stored.version, was: stored });
  }

  #put(fields) {
    const operation = crypto.getRandomValues(new Uint32Array(4)).join("-");
    // Never before a waiting save, even if the clock was set back.
    const last = this.#inOrder().at(-1)?.order ?? 0;
    const save = { ...fields, operation, order: Math.max(Date.now(), last + 1) };
    this.#saves.set(operation, save);
    this.shelf.set(operation, save);
  }

  #drop(id) {
    this.disputes.delete(id);
    for (const save of this.#of(id).reverse()) this.#remove(save);
  }

  #remove({ operation }) {
    this.#saves.delete(operation);
    this.shelf.delete(operation);
  }

  /** Take over what an earlier page or another tab left behind, and let go of what was decided there. */
  #adoptStored() {
    for (const id of this.disputes.keys()) {
      const [first] = this.#of(id);
      if (this.shelf.get(first.operation)) continue;
      this.disputes.delete(id);
      for (const save of this.#of(id)) this.#saves.delete(save.operation);
    }
    for (const save of this.shelf.values()) this.#saves.set(save.operation, save);
  }

  #of(id) {
    return this.#inOrder().filter((save) => save.id === id);
  }

  #inOrder() {
    return [...this.#saves.values()].sort((a, b) => a.order - b.order);
  }
}
