// Saves that the server has not acknowledged yet. Each is written to storage before it is sent, so a
// reload or a closed tab loses none, and carries an operation id, so sending it twice applies it once.

const LONGEST_WAIT_MS = 3000;

export class SaveQueue {
  #saves = new Map();
  #sending = false;
  #failures = 0;
  #timer;

  /** Why the first save is waiting, or null. */
  obstacle = null;

  /**
   * `send(save)` resolves to `{obstacle}` to have the save tried again, or to anything else to end it;
   * `settled(save, outcome)` hears of the latter, and `changed()` of both.
   */
  constructor({ storage, scope, send, settled, changed }) {
    Object.assign(this, { storage, prefix: `keyjury:${scope}:save:`, send, settled, changed });
    this.#adoptStored();
  }

  get size() {
    return this.#saves.size;
  }

  latestFor(id) {
    return this.#inOrder().findLast(([, save]) => save.id === id)?.[1];
  }

  add(fields) {
    const operation = crypto.getRandomValues(new Uint32Array(4)).join("-");
    // Never before a waiting save, even if the clock was set back.
    const last = this.#inOrder().at(-1)?.[1].order ?? 0;
    const save = { ...fields, operation, order: Math.max(Date.now(), last + 1) };
    this.#saves.set(this.prefix + operation, save);
    try {
      this.storage.setItem(this.prefix + operation, JSON.stringify(save));
    } catch {
      // Storage is full or forbidden. The save is still in memory, and leaving the page warns of it.
      this.volatile = true;
    }
    this.flush();
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    this.#adoptStored();
    while (this.size && (await this.#sendFirst()));
    this.#sending = false;
  }

  async #sendFirst() {
    const [key, save] = this.#inOrder()[0];
    const outcome = await this.send(save);
    this.obstacle = outcome.obstacle ?? null;
    if (this.obstacle) {
      this.#timer = setTimeout(() => this.flush(), Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS));
    } else {
      this.#failures = 0;
      this.#saves.delete(key);
      this.storage?.removeItem(key);
      this.settled(save, outcome);
    }
    this.changed();
    return !this.obstacle;
  }

  /** Take over what an earlier page or another tab left behind. */
  #adoptStored() {
    for (const key of Object.keys(this.storage ?? {})) {
      const save = key.startsWith(this.prefix) && JSON.parse(this.storage.getItem(key));
      if (save) this.#saves.set(key, save);
    }
  }

  #inOrder() {
    return [...this.#saves].sort(([, a], [, b]) => a.order - b.order);
  }
}
