// The judging page: turns the plain form into one phrase at a time, and wires keys and buttons to it.

import { isCleared, send } from "../forms.js";
import { quoted } from "../notices.js";
import { ActiveClock } from "./active-clock.js";
import { Additions, keyOf } from "./additions.js";
import { askForAddition, askForCorrection, askForTwin } from "./dialogs.js";
import { Disputes, refusalOf } from "./disputes.js";
import { ignoreSecondPress } from "./double-press.js";
import { sendLeftBehind } from "./left-behind.js";
import { Review } from "./review.js";
import { SaveQueue } from "./save-queue.js";
import { fetchReview } from "./server.js";
import { Side } from "./side.js";
import { Shelf, storage } from "./storage.js";
import { offerSelection } from "./text-pane.js";
import { $, View, isInstruction, labelOf, lang, readAdditions, readPhrases, verdictButtons } from "./view.js";

const COMMENT_PAUSE_MS = 600;
const page = $("judging").dataset;
const clock = new ActiveClock(Number(page.idleAfter));
const queue = new SaveQueue({ scope: page.scope, settled, changed: redraw });
const drafts = new Shelf(page.scope, "draft");
const review = new Review({ phrases: readPhrases(), queue, drafts, clock });
const disputes = new Disputes(queue, $("notices"), labelOf);
const additions = new Additions(queue, readAdditions(), lang);
const view = new View(review, additions, {
  offset: Number(page.offset),
  total: Number(page.total),
  judgedElsewhere: Number(page.judgedElsewhere),
  numbersOnly: "numbersOnly" in page,
});
const side = new Side("documentFirst" in page, () => view.drawContexts());
let selected = "";
let untouched = true;
let whenSaved = null;
let commentTimer;

function settled(save, { state, refusal }) {
  if (state && "added" in save) additions.learn(save, state);
  else if (state) review.learn(state);
  if (state?.listed) goToListed(state);
  if (refusal) {
    whenSaved = null;
    $("refusal").replaceChildren(...refusalOf(save, refusal));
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
  $("told").textContent = "";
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
  review.draft(review.current, { comment: $("comment").value });
  view.draw();
  clearTimeout(commentTimer);
  commentTimer = setTimeout(saveComment, COMMENT_PAUSE_MS);
}

/** The judge stays on the phrase, which may still need its verdict. */
function amend(phrase, notes, happened) {
  act(() => {
    review.draft(phrase, notes);
    review.saveDrafts();
  }, happened);
  $("phrase").focus();
}

function correct(phrase = review.current) {
  if (!phrase || isInstruction(phrase.id)) return;
  askForCorrection(phrase, review.notesOn(phrase).correction, (correction) => amend(phrase, { correction }, "Wording noted."));
}

function markSame(phrase = review.current) {
  if (!phrase || isInstruction(phrase.id)) return;
  askForTwin(phrase, review.notesOn(phrase).same_as, view.wordings, (same_as) => amend(phrase, { same_as }, "Noted."));
}

function add(text) {
  const listed = review.phrases.find((phrase) => keyOf(phrase.text) === keyOf(text));
  getSelection().removeAllRanges();
  $("add-selection").hidden = true;
  if (listed) return goToListed(listed);
  act(() => additions.set(text, true));
  tell("Added ", ...quoted(text, lang), ".");
  $(review.current ? "phrase" : "finish").focus();
}

function goToListed({ id, text }) {
  const position = review.phrases.findIndex((phrase) => phrase.id === id);
  if (position >= 0) act(() => review.goTo(position));
  tell(...quoted(text, lang), ` is in your list already${position >= 0 ? ": here it is" : ""}.`);
  if (position >= 0) $("phrase").focus();
}

function tell(...parts) {
  $("told").replaceChildren(...parts);
  view.drawContexts();
}

/** Catch up with other tabs, and with a save that landed while this page was on its way. */
async function catchUp() {
  queue.flush();
  const [settledBefore, stored] = [additions.settled, await fetchReview(page.document)];
  for (const state of stored?.phrases ?? []) {
    review.learn(state);
    view.wordings.set(state.id, state.text);
  }
  if (stored && additions.settled === settledBefore) additions.stored = stored.added.map(({ text }) => text);
  if (untouched && review.current && review.answerOf(review.current).verdict) review.goToUnjudged();
  review.saveDrafts();
  redraw();
}

const commands = {
  back: () => act(() => review.goTo(review.position - 1)),
  forward: () => act(() => review.goTo(review.position + 1)),
  undo: () => review.canUndo && act(() => review.undo(), "Undone."),
  correct: () => correct(),
  same: () => markSame(),
  add: () => askForAddition(selected, add),
  "add-missing": () => askForAddition(selected, add),
  "add-selection": () => add(selected),
};
const keys = {
  arrowleft: commands.back,
  arrowright: commands.forward,
  u: commands.undo,
  z: commands.undo,
  c: () => $("comment").focus(),
  e: commands.correct,
  m: commands.same,
  "+": commands.add,
  d: () => side.cycle(),
  ",": () => side.step(-1),
  ".": () => side.step(1),
};

function onKey(event) {
  if (event.target.closest?.("dialog")) return;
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

for (const [id, command] of Object.entries(commands)) $(id)?.addEventListener("click", command);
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
for (const list of document.querySelectorAll(".additions")) {
  list.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    act(() => additions.set(target.value, false), `Removed “${target.value}”.`);
    $(list.closest("dialog") ? "add-input" : "add-missing").focus();
  });
}
if ($("add-selection")) offerSelection($("add-selection"), (text) => (selected = text));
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
$("judging").addEventListener("turned", ({ detail }) => side.turnTo(detail));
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
  const comment = history.state?.[phrase.id];
  if (comment && !review.answerOf(phrase).verdict) review.draft(phrase, { comment });
}
history.replaceState(null, "");
$("sheet").remove();
$("judging").hidden = false;
view.draw();
addEventListener("pageshow", catchUp);
sendLeftBehind(page.scope);
