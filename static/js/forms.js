// A form is sent once, and a page that holds somebody's input is not left for an error or a sign-in page.
import { element, notice } from "./notices.js";
import { askSession, csrfToken } from "./session.js";

const DOUBLE_CLICK_MS = 1000;
const FRESH_MS = 5000; // a page that has only just come from the server need not ask whether it is still there
const user = document.body.dataset.user;
const tokenAtLoad = csrfToken();
const edited = new WeakSet();
const sentAt = new WeakMap();
let cleared = null;
let asking = false;
let warning = null;

/** Send a form after making sure that it can arrive. */
export async function send(form, submitter) {
  if (asking) return;
  asking = true;
  const session = await askSession();
  asking = false;
  const obstacle = obstacleTo(form, session);
  warning?.remove();
  if (obstacle) return warn(submitter ?? form.lastElementChild, obstacle);
  if (session.user === user) form.elements.csrfmiddlewaretoken.value = csrfToken();
  cleared = form;
  form.requestSubmit(submitter);
  cleared = null;
}

export const isCleared = (form) => cleared === form;

function obstacleTo(form, session) {
  if (!session) return ["The server cannot be reached, so this was not sent. Try again when you are online."];
  if (!user || session.user === user || !edited.has(form)) return null;
  const link = element("a", { href: "/sign-in/", target: "_blank" }, `Sign in as ${user} in a new tab`);
  return ["You are signed out, so this was not sent. ", link, ", then send it again."];
}

function warn(place, parts) {
  warning = notice("warning unsent", ...parts);
  (place.closest(".row") ?? place).after(warning);
  warning.scrollIntoView({ block: "nearest" });
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - sentAt.get(form) < DOUBLE_CLICK_MS) return event.preventDefault();
  const holdsWork = user && edited.has(form) && event.timeStamp > FRESH_MS;
  const inDoubt = !navigator.onLine || csrfToken() !== tokenAtLoad || holdsWork;
  if (inDoubt && !isCleared(form)) {
    event.preventDefault();
    send(form, event.submitter);
  } else {
    sentAt.set(form, event.timeStamp);
  }
});
for (const type of ["input", "drop"]) {
  addEventListener(type, (event) => {
    const form = event.target.closest?.("form");
    if (form) edited.add(form);
    sentAt.delete(form);
  });
}
// A browser cannot point to a wrong field inside a folded section.
addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
