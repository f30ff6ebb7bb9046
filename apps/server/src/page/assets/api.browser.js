/** The address of /ui/. */
export const root = new URL('..', import.meta.url);

const KEY = `shellgate ${root.pathname}`;

/** Rejects with the problem's fields on the error. One with no `status` got no answer from the gate. */
export async function call(method, path, { body, patienceMs = 15_000 } = {}) {
  const headers = { 'x-csrf-token': localStorage.getItem(KEY) ?? '' };
  const request = { method, headers, signal: AbortSignal.timeout(patienceMs), body: JSON.stringify(body) };
  let response;
  let answer;
  try {
    response = await fetch(new URL(path, root), request);
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new Error('The service did not answer');
  }
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.detail), answer);
}

export async function signIn(path, body) {
  const { key } = await call('POST', path, { body });
  if (key) localStorage.setItem(KEY, key);
}

/** Without its key the cookie is worthless, so this browser is signed out even when the service is down. */
export function signOut() {
  const ended = call('POST', 'sign-out');
  localStorage.removeItem(KEY);
  return ended;
}

export function hasSignedIn() {
  return localStorage.getItem(KEY) !== null;
}
