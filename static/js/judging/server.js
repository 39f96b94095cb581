// The API, as the judging page uses it.

import { askSession, csrfToken } from "../session.js";

const TIMEOUT_MS = 10_000;

async function call(method, path, body) {
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: body && JSON.stringify(body),
    keepalive: method !== "GET",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return { status: response.status, answer: response.status === 204 ? {} : await response.json() };
}

function request(save, review) {
  const { id, text, verdict, comment, correction, same_as, operation, version, active_ms } = save;
  if ("added" in save) return call(save.added ? "POST" : "DELETE", `documents/${review.split(":")[1]}/phrases/`, { text });
  const path = `phrases/${id}/judgment/`;
  if (!verdict) return call("DELETE", `${path}?${new URLSearchParams({ operation, version, active_ms })}`);
  const twin = same_as === "" ? null : same_as;
  return call("PUT", path, { verdict, comment, correction, same_as: twin, operation, version, active_ms });
}

/** Resolves to `{state}`, `{conflict}`, `{refusal}`, or `{obstacle}` for what may pass. */
export async function sendSave(save, review) {
  try {
    const { status, answer } = await request(save, review);
    if (status < 300) return { state: answer };
    if (answer.code === "conflict") return { conflict: answer.current };
    if (answer.code === "closed") return { obstacle: "closed" };
    if (answer.code === "not_allowed") return { obstacle: "consent" };
    if (status === 401 || status === 403) return { obstacle: "signed-out" };
    if (status === 404) return await missing(review);
    if (status === 400 || status === 409) return { refusal: answer.detail ?? Object.values(answer).join(" ") };
    return { obstacle: "unreachable" };
  } catch {
    return { obstacle: "unreachable" };
  }
}

/** A phrase that the server does not know may be somebody else's, who is signed in now. */
async function missing(review) {
  const fate = (await askSession([review]))?.reviews[review];
  if (fate === "mine") return { refusal: "Its list of phrases has been replaced. Load the review again." };
  if (fate === "gone") return { refusal: "Its document has been removed." };
  return { obstacle: fate ? "signed-out" : "unreachable" };
}

/** The review as it is stored; null if the server cannot be asked. */
export async function fetchReview(documentId) {
  try {
    const { answer } = await call("GET", `documents/${documentId}/`);
    return { phrases: [...answer.phrases, ...answer.extras], added: answer.added };
  } catch {
    return null;
  }
}
