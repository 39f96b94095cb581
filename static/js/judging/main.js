// The judging page: turns the plain form into one phrase at a time, and wires keys and buttons to it.

import { isCleared, send } from "../forms.js";
import { ActiveClock } from "./active-clock.js";
import { Disputes, refusalOf } from "./disputes.js";
import { highlight, toggleDocument } from "./document-pane.js";
import { ignoreSecondPress } from "./double-press.js";
import { sendLeftBehind } from "./left-behind.js";
import { Review } from "./review.js";
import { SaveQueue } from "./save-queue.js";
import { fetchStates } from "./server.js";
import { Shelf, storage } from "./storage.js";
import { $, View, labelOf, readPhrases, verdictButtons } from "./view.js";

const COMMENT_PAUSE_MS = 600;
const page = $("judging").dataset;
const clock = new ActiveClock(Number(page.idleAfter));
const queue = new SaveQueue({ scope: page.scope, settled, changed: redraw });
const drafts = new Shelf(page.scope, "draft");
const review = new Review({ phrases: readPhrases(), queue, drafts, clock });
const disputes = new Disputes(queue, $("notices"), labelOf);
const view = new View(review, {
  offset: Number(page.offset),
  total: Number(page.total),
  judgedElsewhere: Number(page.judgedElsewhere),
  numbersOnly: "numbersOnly" in page,
});
let untouched = true;
let whenSaved = null;
let commentTimer;

function settled(save, { state, refusal }) {
  if (state) review.learn(state);
  if (refusal) {
    whenSaved = null;
    $("refusal").textContent = refusalOf(save, refusal);
    $("refusal").hidden = false;
  }
}

function redraw() {
  view.draw();
  disputes.draw();
  if (queue.disputes.size) whenSaved = null;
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
  if (review.current) act(() => review.judge(verdict), `${labelOf(verdict)}.`);
}

function saveComment() {
  clearTimeout(commentTimer);
  review.saveDrafts();
  view.draw();
}

function noteComment() {
  untouched = false;
  review.draft(review.current, $("comment").value);
  view.draw();
  clearTimeout(commentTimer);
  commentTimer = setTimeout(saveComment, COMMENT_PAUSE_MS);
}

/** Catch up with other tabs, and with a save that landed while this page was on its way. */
async function catchUp() {
  queue.flush();
  for (const state of await fetchStates(page.document)) review.learn(state);
  if (untouched && review.current && review.answerOf(review.current).verdict) review.goToUnjudged();
  review.saveDrafts();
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
  if (isCleared(event.target)) return;
  event.preventDefault();
  saveComment();
  whenSaved = () => send(event.target, event.submitter);
  await queue.flush();
  redraw();
});
ignoreSecondPress(verdictButtons);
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
addEventListener("beforeunload", (event) => (queue.shelf.volatile || drafts.volatile) && event.preventDefault());
document.addEventListener("visibilitychange", () => (document.hidden ? clock.pause() : catchUp()));
for (const sign of ["keydown", "pointerdown", "pointermove", "scroll"]) {
  addEventListener(sign, () => clock.tick(), { capture: true, passive: true });
}

// Release 0.1.0 kept drafts in the page's history entry.
for (const phrase of review.phrases) {
  if (history.state?.[phrase.id] && !review.answerOf(phrase).verdict) review.draft(phrase, history.state[phrase.id]);
}
history.replaceState(null, "");
$("sheet").remove();
$("judging").hidden = false;
view.draw();
if ("documentFirst" in page) toggleDocument(true);
addEventListener("pageshow", catchUp);
sendLeftBehind(page.scope);
