/** The address of /ui/. */
export const root = new URL('..', import.meta.url);

const KEY = `shellgate ${root.pathname}`;

export class Refusal extends Error {
  constructor({ status, detail }) {
    super(detail);
    this.status = status;
  }
}

export async function call(method, path, { body, signal } = {}) {
  const headers = { 'x-csrf-token': localStorage.getItem(KEY) ?? '' };
  const response = await fetch(new URL(path, root), { method, headers, signal, body: JSON.stringify(body) });
  if (response.ok) return response;
  if (response.status === 401) showSignIn();
  throw new Refusal(await response.json());
}

export async function signIn(token) {
  const response = await call('POST', 'sign-in', { body: { token } });
  localStorage.setItem(KEY, (await response.json()).key);
}

export async function signOut() {
  // Without its key the cookie is worthless, so signing out works even when the service is down.
  await call('POST', 'sign-out').catch(() => {});
  localStorage.removeItem(KEY);
  showSignIn();
}

export function hasSignedIn() {
  return localStorage.getItem(KEY) !== null;
}

export function showSignIn() {
  document.body.dataset.state = 'signed-out';
  document.querySelector('#view').replaceChildren();
  document.querySelector('#token').focus();
}
