// The page polls and holds no connection open, since a browser allows only six to one host.
import { call, root } from './api.browser.js';
import { draw, drawnItems, merge, view } from './items.browser.js';

const connection = document.querySelector('#connection');
const path = location.pathname.slice(root.pathname.length);
const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const SLOW_MS = 3000;
let onSignedOut;
let isDrawn = false;
let turn = 0;
let timer;

export function startWatching(whenSignedOut) {
  onSignedOut = whenSignedOut;
  return redraw();
}

export function stopWatching() {
  onSignedOut = undefined;
  turn++;
  clearTimeout(timer);
  view.replaceChildren();
}

/** Draws the view afresh, which moves things: only when the person asks. */
export function redraw() {
  isDrawn = false;
  return refresh();
}

export async function refresh() {
  if (!onSignedOut) return;
  const own = ++turn;
  clearTimeout(timer);
  timer = setTimeout(() => showConnection(isDrawn ? 'No answer' : 'Loading'), SLOW_MS);
  // A search of a long log takes longer than a look at what is new.
  const request = isDrawn ? { body: drawnItems(), patienceMs: 10_000 } : { body: {}, patienceMs: 60_000 };
  const answer = await call('POST', `parts/${path}${location.search}`, request).catch((error) => error);
  if (own !== turn) return;
  clearTimeout(timer);
  if (answer.status === 401) return onSignedOut();
  timer = setTimeout(refresh, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
  if (answer instanceof Error) return showFailure(answer);
  document.body.dataset.role = answer.role;
  (isDrawn ? merge : draw)(answer.markup);
  isDrawn = true;
  showConnection('Live');
}

function showFailure({ status, message }) {
  const isRefused = !isDrawn && status < 500;
  showConnection(isRefused ? '' : status ? 'Unavailable' : 'Offline', message);
  if (isRefused) clearTimeout(timer);
  if (isDrawn) return;
  view.replaceChildren(Object.assign(document.createElement('p'), { className: 'empty', textContent: message }));
}

function showConnection(state, title = '') {
  if (connection.dataset.state !== state) connection.textContent = state;
  connection.dataset.state = state;
  connection.title = title;
}
