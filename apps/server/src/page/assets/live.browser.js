import { call, root } from './api.browser.js';

const view = document.querySelector('#view');
const connection = document.querySelector('#connection');
const relative = new Intl.RelativeTimeFormat('en');
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let watching;
let latestRefresh = 0;

setInterval(showTimes, 1000);

export function stopWatching() {
  watching?.abort();
}

/** Refreshes the view whenever the service reports a change, and reconnects until stopped or signed out. */
export async function startWatching() {
  stopWatching();
  watching = new AbortController();
  const { signal } = watching;
  while (!signal.aborted) {
    try {
      const changes = (await call('GET', 'changes', { signal })).body.getReader();
      showConnection('Live');
      while (!(await changes.read()).done) {
        await refresh();
        await sleep(250);
      }
    } catch (error) {
      if (error.status === 401 || signal.aborted) return;
    }
    showConnection('Offline');
    await sleep(1500);
  }
}

export async function refresh() {
  const turn = ++latestRefresh;
  try {
    const markup = await (await call('GET', `parts/${location.pathname.slice(root.pathname.length)}`)).text();
    if (turn === latestRefresh) show(markup);
  } catch (error) {
    if (!error.status || error.status === 401) throw error;
    view.replaceChildren(
      Object.assign(document.createElement('p'), { className: 'empty', textContent: error.message }),
    );
  }
}

function show(markup) {
  const template = Object.assign(document.createElement('template'), { innerHTML: markup });
  for (const link of template.content.querySelectorAll('a')) link.href = new URL(link.getAttribute('href'), root);
  const wanted = new Map([...template.content.children].map((element) => [element.dataset.key, element]));

  for (const element of [...view.children]) {
    if (wanted.has(element.dataset.key)) wanted.set(element.dataset.key, element);
    else remove(element);
  }
  for (const [index, element] of [...wanted.values()].entries()) {
    if (view.children[index] !== element) view.insertBefore(element, view.children[index] ?? null);
  }
  const waiting = view.querySelectorAll('.card.pending').length;
  document.title = waiting > 0 ? `(${waiting}) shellgate` : 'shellgate';
  showTimes();
}

function remove(element) {
  if (element.contains(document.activeElement)) view.focus({ preventScroll: true });
  element.remove();
  if (!element.matches('.card')) return;
  // The next card moves up, so a click that was meant for this one must not approve that one.
  view.classList.add('settling');
  setTimeout(() => view.classList.remove('settling'), 700);
}

function showConnection(state) {
  connection.textContent = state;
  connection.dataset.state = state;
}

function showTimes() {
  for (const time of view.querySelectorAll('time')) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    time.textContent = relative.format(Math.round(seconds / length), unit);
  }
}
