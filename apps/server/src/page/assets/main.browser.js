import { act } from './actions.browser.js';
import { hasSignedIn, signIn, signOut } from './api.browser.js';
import { saveDraft } from './drafts.browser.js';
import { view } from './items.browser.js';
import { redraw, refresh, startWatching, stopWatching } from './live.browser.js';

const form = document.querySelector('#sign-in');
const fault = document.querySelector('#sign-in-fault');

form.addEventListener('submit', (event) => {
  event.preventDefault();
  signIn('sign-in', { token: form.token.value }).then(start, ({ message }) => showSignIn(message));
});
document.querySelector('#promote').addEventListener('click', () => showSignIn());
document.querySelector('#sign-out').addEventListener('click', async () => {
  stopWatching();
  sessionStorage.clear();
  const unconfirmed =
    'This browser is signed out, but the service could not be told. A copy of the sign-in would still work.';
  showSignIn(await signOut().catch(() => unconfirmed));
});

view.addEventListener('click', ({ target, detail }) => {
  const button = target.closest('button[data-action]');
  if (button && detail <= 1) act(button);
});
view.addEventListener('input', ({ target }) => {
  if (target.closest('.decision')) saveDraft(target.form);
  else if (target.matches('.filters select')) target.form.requestSubmit();
});
view.addEventListener('submit', (event) => {
  event.preventDefault();
  const filters = [...new FormData(event.target)].filter(([, value]) => value.trim());
  location.search = new URLSearchParams(filters);
});

for (const link of document.querySelectorAll('nav a')) {
  if (link.pathname === location.pathname) link.ariaCurrent = 'page';
}
document.addEventListener('visibilitychange', () => document.hidden || refresh());
addEventListener('pageshow', ({ persisted }) => persisted && redraw());
addEventListener('hashchange', begin);
// Another tab signed in or out.
addEventListener('storage', () => (document.body.dataset.state === 'signed-out' ? start() : refresh()));

begin();

function begin() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get('ticket');
  if (!ticket) return start();
  history.replaceState(null, '', location.pathname + location.search);
  signIn('sign-in/viewer', { ticket }).then(start, ({ message }) => showSignIn(message));
}

function start() {
  if (!hasSignedIn()) return showSignIn();
  form.reset();
  document.body.dataset.state = 'signed-in';
  startWatching(showSignIn);
}

function showSignIn(message = '') {
  stopWatching();
  document.body.dataset.state = 'signed-out';
  fault.textContent = message;
  form.token.focus();
}
