// Who is signed in, as the server sees it now.

const TIMEOUT_MS = 10_000;

/** Read afresh each time: signing in again, in any tab, changes the token. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

/** `{user, reviews}`, with the fate of each review named; null if the server cannot be reached. */
export async function askSession(reviews = []) {
  try {
    const query = new URLSearchParams(reviews.map((review) => ["review", review]));
    const response = await fetch(`/session.json?${query}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
