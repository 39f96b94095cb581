// What the browser keeps for a review, under `keyjury:<pseudonym>:<document>:<kind>:<id>`.

const KEY = /^keyjury:([^:]+:[^:]+):(save|draft):/;

export const storage = open();

function open() {
  try {
    return window.localStorage;
  } catch {
    return null; // forbidden by the browser's settings
  }
}

const keysFrom = (prefix) => Object.keys(storage ?? {}).filter((key) => key.startsWith(prefix));

/** The reviews that anything is kept for, as "pseudonym:document". */
export const keptReviews = () => [...new Set(keysFrom("keyjury:").flatMap((key) => key.match(KEY)?.[1] ?? []))];

export function forgetReview(scope) {
  for (const key of keysFrom(`keyjury:${scope}:`)) storage.removeItem(key);
}

/** One kind of a review's records, shared with other tabs. What storage refuses is held in memory. */
export class Shelf {
  #unstored = new Map();

  constructor(scope, kind) {
    this.prefix = `keyjury:${scope}:${kind}:`;
  }

  /** Whether closing the page would lose something. */
  get volatile() {
    return this.#unstored.size > 0;
  }

  get(id) {
    return this.#unstored.get(id) ?? JSON.parse(storage?.getItem(this.prefix + id) ?? "null");
  }

  values() {
    const stored = keysFrom(this.prefix).map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.#unstored.keys()])].flatMap((id) => this.get(id) ?? []);
  }

  set(id, record) {
    try {
      storage.setItem(this.prefix + id, JSON.stringify(record));
      this.#unstored.delete(id);
    } catch {
      this.#unstored.set(id, record); // storage is full or forbidden
    }
  }

  delete(id) {
    this.#unstored.delete(id);
    storage?.removeItem(this.prefix + id);
  }
}
