// Counts the time between signs of life, leaving out long pauses and time away from the page.

export class ActiveClock {
  #total = 0;
  #last = performance.now();

  constructor(idleAfterMs) {
    this.idleAfterMs = idleAfterMs;
  }

  tick() {
    const now = performance.now();
    if (now - this.#last <= this.idleAfterMs) this.#total += now - this.#last;
    this.#last = now;
  }

  pause() {
    this.tick();
    this.#last = -Infinity;
  }

  /** The active milliseconds since the last call. */
  take() {
    this.tick();
    const total = Math.round(this.#total);
    this.#total = 0;
    return total;
  }
}
