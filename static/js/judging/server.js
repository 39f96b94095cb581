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
  return { status: response.status, answer: await response.json() };
}

/** Resolves to `{state}`, `{conflict}`, `{refusal}`, or `{obstacle}` for what may pass. */
export async function sendSave({ id, verdict, comment, operation, version, active_ms }, review) {
  const path = `phrases/${id}/judgment/`;
  try {
    const { status, answer } = verdict
      ? await call("PUT", path, { verdict, comment, operation, version, active_ms })
      : await call("DELETE", `${path}?${new URLSearchParams({ operation, version, active_ms })}`);
    if (status === 200) return { state: answer };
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

/** The stored state of the review's phrases; none if the server cannot be asked. */
export async function fetchStates(documentId) {
  try {
    const { answer } = await call("GET", `documents/${documentId}/`);
    return [...answer.phrases, ...answer.extras];
  } catch {
    return [];
  }
}
