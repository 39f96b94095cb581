// The document beside the phrase: fetched when first opened, with the current phrase highlighted.

import { $ } from "./view.js";

const MOST_HIGHLIGHTS = 500;

export async function toggleDocument(open = $("document-pane").hidden) {
  $("document-pane").hidden = !open;
  $("phrase-list").hidden = open;
  $("show-document").ariaPressed = open;
  $("show-list").ariaPressed = !open;
  if (open && !$("document-pane").querySelector(".document")) await load();
  highlight();
}

async function load() {
  const pane = $("document-pane");
  try {
    const page = await (await fetch(pane.dataset.url)).text();
    const text = new DOMParser().parseFromString(page, "text/html").querySelector(".document");
    pane.replaceChildren(text ?? "The document cannot be shown: you are signed out, or it was removed. Load this page again.");
  } catch {
    pane.textContent = "The document could not be fetched. Open it again when you are online.";
  }
}

export function highlight() {
  const pane = $("document-pane");
  if (pane.hidden || !$("contexts") || !CSS.highlights) return;
  const ranges = occurrences(pane, [$("phrase"), ...$("contexts").querySelectorAll("mark")]);
  CSS.highlights.set("phrase", new Highlight(...ranges.slice(0, MOST_HIGHLIGHTS)));
  if (ranges.length) {
    pane.scrollTop += ranges[0].getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
  }
}

function occurrences(pane, wordings) {
  const choices = wordings.map((wording) => wording.textContent.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return [...pane.querySelectorAll(".document > *")].flatMap((block) =>
    [...block.textContent.matchAll(pattern)].map((match) => {
      const range = new Range();
      range.setStart(block.firstChild, match.index);
      range.setEnd(block.firstChild, match.index + match[0].length);
      return range;
    }),
  );
}
