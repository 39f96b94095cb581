// Our waiting saves for a phrase, against what another tab has stored since the first of them started.

/** What a verdict can carry. `same_as` is another phrase's id. */
export const NOTES = ["comment", "correction", "same_as"];

/** An answer's notes as texts. A save of release 0.1.0 has only a comment, and leaves the rest as in `base`. */
export const notesOf = (answer, base = {}) =>
  Object.fromEntries(NOTES.map((name) => [name, (name in answer ? answer[name] : base[name]) ?? ""]));

export const areAlike = (one, other) =>
  one.verdict === other.verdict && NOTES.every((name) => notesOf(one)[name] === notesOf(other)[name]);

/** The answer that holds both tabs' changes; null where they collide, and the judge has to decide. */
export function reconciled(saves, stored) {
  const was = saves[0].was ?? { verdict: null };
  const { verdict } = saves.at(-1);
  const { notes, collide } = mergedNotes(saves, stored);
  const verdictsCollide = ![null, verdict, was.verdict].includes(stored.verdict);
  const undoesTheirNote = !verdict && NOTES.some((name) => stored[name] && stored[name] !== was[name]);
  if (verdictsCollide || undoesTheirNote || collide) return null;
  return { verdict, ...notesOf(verdict ? notes : {}) };
}

/** Ours stands where each tab wrote one of its own, which is where they `collide`. */
export function mergedNotes(saves, stored) {
  const was = notesOf(saves[0].was ?? {});
  const [ours, notes] = [notesOf(saves.at(-1), was), notesOf(stored)];
  const changed = NOTES.filter((name) => ours[name] !== was[name]);
  const collide = changed.some((name) => !["", was[name], ours[name]].includes(notes[name]));
  for (const name of changed) notes[name] = ours[name];
  return { notes, collide };
}
