// Our waiting saves for a phrase, against what another tab has stored since the first of them started.

const UNJUDGED = { verdict: null, comment: "" };

/** The answer that holds both tabs' changes; null where they collide, and the judge has to decide. */
export function reconciled(saves, stored) {
  const was = saves[0].was ?? UNJUDGED;
  const { verdict } = saves.at(-1);
  const comment = mergedComment(saves, stored);
  const verdictsCollide = ![null, verdict, was.verdict].includes(stored.verdict);
  const undoesTheirComment = !verdict && stored.comment && stored.comment !== was.comment;
  if (verdictsCollide || undoesTheirComment || comment === null) return null;
  return { verdict, comment: verdict ? comment : "" };
}

/** Null if each tab wrote a comment of its own. */
export function mergedComment(saves, stored) {
  const was = (saves[0].was ?? UNJUDGED).comment;
  const { comment } = saves.at(-1);
  if (comment === was) return stored.comment;
  return ["", was, comment].includes(stored.comment) ? comment : null;
}
