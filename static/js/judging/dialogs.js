// Where the judge corrects a phrase, names the one that it repeats, and adds a missing one.
import { element } from "../notices.js";
import { keyOf } from "./additions.js";
import { $, isInstruction, lang } from "./view.js";

/** Enter or a button sends the dialog's form; Escape and Cancel change nothing. */
function ask(name, text, answered) {
  const [dialog, input] = [$(`${name}-dialog`), $(`${name}-input`)];
  if (!dialog) return;
  input.value = text;
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    answered(input.value.replace(/\s+/g, " ").trim(), event.submitter);
  };
  dialog.querySelector("[data-cancel]").onclick = () => dialog.close();
  dialog.showModal();
  input.setSelectionRange(text.length, text.length);
}

export function askForCorrection(phrase, correction, answered) {
  if (!$("correct-dialog")) return;
  $("correct-about").textContent = phrase.text;
  $("correct-remove").hidden = !correction;
  ask("correct", correction || phrase.text, (text, button) => {
    answered(button === $("correct-remove") || text === phrase.text ? "" : text);
  });
}

/** `wordings` are the review's phrases by id. Those that share most words come first, and Enter takes the first. */
export function askForTwin(phrase, twin, wordings, answered) {
  if (!$("same-dialog")) return;
  const words = (text) => keyOf(text).split(" ").map((word) => word.slice(0, 5));
  const likeness = ([, text]) => words(text).filter((word) => words(phrase.text).includes(word)).length;
  const offered = [...wordings].filter(([id, text]) => text !== phrase.text && !isInstruction(id));
  const byText = new Map(offered.map((entry) => [entry[1], entry]));
  const others = [...byText.values()].sort((a, b) => likeness(b) - likeness(a) || a[1].localeCompare(b[1]));
  const offer = () => {
    const fitting = others.filter(([, text]) => keyOf(text).includes(keyOf($("same-input").value)));
    $("same-choices").replaceChildren(...fitting.map(([value, text]) => element("button", { value, lang }, text)));
    $("same-none").hidden = fitting.length > 0;
  };
  $("same-about").textContent = phrase.text;
  $("same-remove").hidden = !twin;
  $("same-remove").onclick = () => {
    $("same-dialog").close();
    answered("");
  };
  $("same-input").oninput = offer;
  ask("same", "", (_, button) => button && answered(button.value));
  offer();
}

export const askForAddition = (selected, answered) => ask("add", selected, (text) => text && answered(text));

$("same-dialog")?.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [$("same-input"), ...$("same-choices").children];
  stops[stops.indexOf(event.target) + step]?.focus();
});
