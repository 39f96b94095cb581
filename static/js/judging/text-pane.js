// The document's text, with every occurrence of the phrase that the server found.
import { element, quoted } from "../notices.js";
import { $, lang } from "./view.js";

const MOST_HIGHLIGHTS = 2000;
const LONGEST_SELECTION = 300;

export class TextPane {
  #loading = null;
  #spans = {};

  /** Resolves to whether the text is there. After a failure, the next call tries again. */
  load() {
    return (this.#loading ??= this.#fetch());
  }

  /** Undefined where the study does not tell. */
  countOf(phrase) {
    return this.#spans[phrase?.id]?.length;
  }

  mark(phrase, occurrence) {
    const pane = $("document-pane");
    const blocks = pane.querySelector(".document").children;
    const rangeOf = ([block, start, end]) => {
      const range = new Range();
      range.setStart(blocks[block].firstChild, start);
      range.setEnd(blocks[block].firstChild, end);
      return range;
    };
    const spans = this.#spans[phrase?.id] ?? [];
    const current = spans.slice(occurrence, occurrence + 1).map(rangeOf);
    CSS.highlights?.set("phrase", new Highlight(...spans.slice(0, MOST_HIGHLIGHTS).map(rangeOf)));
    CSS.highlights?.set("occurrence", new Highlight(...current));
    for (const range of current) {
      pane.scrollTop += range.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
    }
  }

  async #fetch() {
    const pane = $("document-pane");
    try {
      const [page, spans] = await Promise.all([pane.dataset.url, pane.dataset.occurrences].map((url) => fetch(url)));
      const text = new DOMParser().parseFromString(await page.text(), "text/html").querySelector(".document");
      if (text) this.#spans = await spans.json();
      pane.replaceChildren(text ?? "The document cannot be shown: you are signed out, or it was removed. Load this page again.");
      if (text) return true;
    } catch {
      pane.textContent = "The document could not be fetched. Open it again when you are online.";
    }
    this.#loading = null;
    return false;
  }
}

/** Show the button while words are selected. A tap on it ends the selection first, so they are kept a moment. */
export function offerSelection(button, changed) {
  let forgetting;
  const offer = (text) => {
    button.hidden = !text;
    button.replaceChildren(element("span", {}, "Add ", ...quoted(text, lang)));
    changed(text);
  };
  button.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("selectionchange", () => {
    clearTimeout(forgetting);
    if (selectedPhrase()) offer(selectedPhrase());
    else forgetting = setTimeout(offer, 400, "");
  });
}

/** What the judge has selected in the text or the sentences, if it is short enough to be a phrase. */
function selectedPhrase() {
  const selection = getSelection();
  const isInText = selection.anchorNode?.parentElement?.closest("#document-pane .document, #contexts");
  const text = selection.toString().replace(/\s+/g, " ").replace(/^[\s,.;:]+|[\s,.;:]+$/g, "");
  return isInText && text.length <= LONGEST_SELECTION ? text : "";
}
