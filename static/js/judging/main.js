// The judging page: turns the plain form into one phrase at a time, and wires keys and buttons to it.

import { ActiveClock } from "./active-clock.js";
import { highlight, toggleDocument } from "./document-pane.js";
import { Review } from "./review.js";
import { SaveQueue } from "./save-queue.js";
import { fetchStates, sendSave } from "./server.js";
import { $, View, labelOf, readPhrases, verdictButtons } from "./view.js";

const COMMENT_PAUSE_MS = 600;
const page = $("judging").dataset;
const storage = openStorage();
const clock = new ActiveClock(Number(page.idleAfter));
const queue = new SaveQueue({ storage, scope: page.scope, send, settled, changed: redraw });
const review = new Review({ phrases: readPhrases(), queue, clock });
const view = new View(review, {
  offset: Number(page.offset),
  total: Number(page.total),
  judgedElsewhere: Number(page.judgedElsewhere),
  numbersOnly: "numbersOnly" in page,
});
let untouched = true;
let whenSaved = null;
let commentTimer;

function openStorage() {
  try {
    return window.localStorage;
  } catch {
    return null; // forbidden by the browser's settings
  }
}

async function send(save) {
  const outcome = await sendSave(save);
  // A save left over from a list that has been replaced since must not hold up the others.
  return outcome.obstacle === "missing" && !review.byId.has(save.id) ? {} : outcome;
}

function settled(save, { state, conflict, refusal }) {
  if (state ?? conflict) review.learn(state ?? conflict);
  if (refusal) {
    whenSaved = null;
    $("refusal").textContent = `A verdict was not saved. ${refusal}`;
    $("refusal").hidden = false;
  }
  const phrase = review.byId.get(save.id);
  if (conflict && phrase && !queue.latestFor(save.id)) resolveConflict(phrase, save, conflict);
}

/** Another tab got there first. Where the two disagree, that one stands until the judge says otherwise. */
function resolveConflict(phrase, save, stored) {
  if (!stored.verdict || stored.verdict === save.verdict) {
    const comment = save.comment || stored.comment;
    if (stored.verdict !== save.verdict || comment !== stored.comment) review.save(phrase, save.verdict, comment);
    return;
  }
  whenSaved = null;
  const notice = $("conflict").content.firstElementChild.cloneNode(true);
  const [text, mine, theirs] = notice.children;
  text.textContent = `“${phrase.text}” was judged “${labelOf(stored.verdict)}” in another tab.`;
  mine.textContent = save.verdict ? `Change to “${labelOf(save.verdict)}”` : "Take it back";
  mine.addEventListener("click", () => review.save(phrase, save.verdict, save.comment));
  for (const button of [mine, theirs]) button.addEventListener("click", () => act(() => notice.remove()));
  $("notices").append(notice);
}

function redraw() {
  view.draw();
  if (whenSaved && !queue.size) {
    whenSaved();
    whenSaved = null;
  }
}

/** Do something that the judge asked for, keeping any comment that they were writing. */
function act(action, happened) {
  untouched = false;
  whenSaved = null;
  saveComment();
  action();
  if (!review.current && page.nextPage) whenSaved = () => location.assign(page.nextPage);
  redraw();
  view.announce(happened);
}

function judge(verdict) {
  if (review.current) act(() => review.judge(verdict, $("comment").value.trim()), `${labelOf(verdict)}.`);
}

/** A comment travels with a verdict; until there is one it is a draft, which survives a reload. */
function saveComment() {
  clearTimeout(commentTimer);
  const phrase = review.current;
  if (phrase?.draft === undefined) return;
  const { verdict, comment } = review.answerOf(phrase);
  if (verdict && comment !== phrase.draft.trim()) review.save(phrase, verdict, phrase.draft.trim());
}

function noteComment() {
  review.current.draft = $("comment").value;
  history.replaceState({ ...history.state, [review.current.id]: review.current.draft }, "");
  clearTimeout(commentTimer);
  commentTimer = setTimeout(saveComment, COMMENT_PAUSE_MS);
}

/** Catch up with other tabs, and with a save that landed while this page was on its way. */
async function catchUp() {
  queue.flush();
  for (const state of await fetchStates(page.document)) review.learn(state);
  if (untouched && review.current && review.answerOf(review.current).verdict) review.goToUnjudged();
  redraw();
}

const commands = {
  back: () => act(() => review.goTo(review.position - 1)),
  forward: () => act(() => review.goTo(review.position + 1)),
  undo: () => review.canUndo && act(() => review.undo(), "Undone."),
  "show-document": () => toggleDocument(true),
  "show-list": () => toggleDocument(false),
};
const keys = {
  arrowleft: commands.back,
  arrowright: commands.forward,
  u: commands.undo,
  z: commands.undo,
  c: () => $("comment").focus(),
  d: () => toggleDocument(),
};

function onKey(event) {
  if (event.target === $("comment")) {
    if (event.key === "Enter" || event.key === "Escape") $("phrase").focus();
    return;
  }
  const command = keys[event.key.toLowerCase()];
  if (!command || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!$("shortcuts").checked) return;
  event.preventDefault();
  command();
}

for (const [id, command] of Object.entries(commands)) $(id).addEventListener("click", command);
for (const button of verdictButtons) {
  const give = () => judge(button.dataset.verdict);
  button.addEventListener("click", give);
  for (const key of button.ariaKeyShortcuts.split(" ")) keys[key] = give;
}
$("phrase-list").addEventListener("click", (event) => {
  const row = event.target.closest("button");
  if (!row) return;
  act(() => review.goTo(Number(row.dataset.index)));
  $("phrase").focus();
});
$("finish").form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  whenSaved = () => event.target.submit();
  await queue.flush();
  redraw();
});
$("comment").addEventListener("input", noteComment);
$("comment").addEventListener("blur", saveComment);
$("shortcuts").checked = !storage?.getItem("keyjury:no-shortcuts");
$("shortcuts").addEventListener("change", (event) => {
  storage?.setItem("keyjury:no-shortcuts", event.target.checked ? "" : "yes");
});
$("judging").addEventListener("turned", highlight);
addEventListener("keydown", onKey);
addEventListener("online", () => queue.flush());
addEventListener("pagehide", saveComment);
addEventListener("beforeunload", (event) => queue.volatile && queue.size && event.preventDefault());
document.addEventListener("visibilitychange", () => (document.hidden ? clock.pause() : catchUp()));
for (const sign of ["keydown", "pointerdown", "pointermove", "scroll"]) {
  addEventListener(sign, () => clock.tick(), { capture: true, passive: true });
}

for (const phrase of review.phrases) {
  if (!review.answerOf(phrase).verdict) phrase.draft = history.state?.[phrase.id];
}
$("sheet").remove();
$("judging").hidden = false;
view.draw();
if ("documentFirst" in page) toggleDocument(true);
addEventListener("pageshow", catchUp);
