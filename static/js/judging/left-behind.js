// Sends the verdicts that an earlier page left in this browser, and forgets what is kept for deleted reviews.
import { refresh } from "../live.js";
import { element, notice } from "../notices.js";
import { askSession } from "../session.js";
import { Disputes, refusalOf } from "./disputes.js";
import { SaveQueue } from "./save-queue.js";
import { forgetReview, keptReviews } from "./storage.js";

const REASONS = {
  unreachable: "They are sent when the server can be reached.",
  "signed-out": "They are sent when you sign in again.",
  consent: "They are sent once you agree to the study’s new terms.",
  closed: "They are sent if the study opens again.",
};

/** `except` is the review that this page sends itself. */
export async function sendLeftBehind(except) {
  const scopes = keptReviews().filter((scope) => scope !== except);
  if (!scopes.length) return;
  const session = await askSession(scopes);
  if (!session) return setTimeout(sendLeftBehind, 3000, except);
  for (const [scope, fate] of Object.entries(session.reviews)) {
    if (fate === "gone") forgetReview(scope);
    if (fate === "mine") send(scope);
  }
}

function send(scope) {
  const waiting = Object.assign(notice("warning"), { hidden: true });
  const refused = Object.assign(notice("error"), { hidden: true });
  const place = element("div", {}, waiting, refused);
  const queue = new SaveQueue({ scope, settled, changed });
  const disputes = new Disputes(queue, place);

  function settled(save, { refusal }) {
    if (refusal) Object.assign(refused, { hidden: false }).replaceChildren(...refusalOf(save, refusal));
  }

  function changed() {
    const text = `Not saved yet, but kept in this browser: ${queue.size} of your verdicts. ${REASONS[queue.obstacle]}`;
    if (queue.obstacle && waiting.textContent !== text) waiting.textContent = text;
    waiting.hidden = !queue.obstacle;
    disputes.draw();
    if (queue.size === queue.disputes.size) refresh();
  }

  if (queue.size) document.querySelector("main").prepend(place);
  queue.flush();
}
