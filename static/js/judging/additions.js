// The phrases that the judge has added: those that the server has, and the saves that wait.

/** Enough to tell a phrase again without the server, which also knows plurals. */
export const keyOf = (text) => text.toLowerCase().replaceAll("’", "'").replace(/[\s\p{Pd}]+/gu, " ").trim();

export class Additions {
  /** How many saves the server has answered, by which a list that was fetched before them is known. */
  settled = 0;

  constructor(queue, stored, lang) {
    Object.assign(this, { queue, stored, lang });
  }

  get texts() {
    return this.queue.waiting.filter((save) => "added" in save).reduce(applied, this.stored);
  }

  set(text, added) {
    this.queue.add({ id: `added ${keyOf(text)}`, text, lang: this.lang, added, active_ms: 0 });
  }

  learn(save, answer) {
    this.settled += 1;
    if (!answer.listed) this.stored = applied(this.stored, { ...save, ...answer });
  }
}

function applied(texts, { text, added }) {
  const others = texts.filter((other) => keyOf(other) !== keyOf(text));
  if (!added) return others;
  return others.length < texts.length ? texts : [...texts, text];
}
