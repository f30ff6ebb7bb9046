import { act } from './actions.browser.js';
import { hasSignedIn, showSignIn, signIn, signOut } from './api.browser.js';
import { startWatching, stopWatching } from './live.browser.js';

const form = document.querySelector('#sign-in');
const fault = document.querySelector('#sign-in-fault');

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  try {
    await signIn(form.token.value);
    form.reset();
    fault.textContent = '';
    start();
  } catch (error) {
    fault.textContent = error.message;
  }
});

document.querySelector('#sign-out').addEventListener('click', () => {
  stopWatching();
  signOut();
});

document.querySelector('#view').addEventListener('click', ({ target }) => {
  const button = target.closest('button[data-action]');
  if (button) act(button);
});

for (const link of document.querySelectorAll('nav a')) {
  if (link.pathname === location.pathname) link.ariaCurrent = 'page';
}

// A browser allows few connections to one host, and each link in a message opens a tab. Only the queue, whose title
// shows a count, keeps its stream while hidden.
document.addEventListener('visibilitychange', () => {
  if (!document.hidden) start();
  else if (!location.pathname.endsWith('/approvals')) stopWatching();
});

start();

function start() {
  if (!hasSignedIn()) return showSignIn();
  document.body.dataset.state = 'signed-in';
  startWatching();
}
