// The API, as the judging page uses it.

const TIMEOUT_MS = 10_000;

async function call(method, path, body) {
  // Read afresh each time: signing in again, in any tab, changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: body && JSON.stringify(body),
    keepalive: method !== "GET",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return { status: response.status, answer: await response.json() };
}

/** Resolves to `{state}`, `{conflict}`, `{refusal}`, or `{obstacle}` for what may pass. */
export async function sendSave({ id, verdict, comment, operation, version, active_ms }) {
  const path = `phrases/${id}/judgment/`;
  try {
    const { status, answer } = verdict
      ? await call("PUT", path, { verdict, comment, operation, version, active_ms })
      : await call("DELETE", `${path}?${new URLSearchParams({ operation, version, active_ms })}`);
    if (status === 200) return { state: answer };
    if (answer.code === "conflict") return { conflict: answer.current };
    if (answer.code === "closed") return { obstacle: "closed" };
    if (status === 401 || status === 403) return { obstacle: "signed-out" };
    if (status === 404) return { obstacle: "missing" };
    if (status === 400 || status === 409) return { refusal: answer.detail ?? Object.values(answer).join(" ") };
    return { obstacle: "unreachable" };
  } catch {
    return { obstacle: "unreachable" };
  }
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
