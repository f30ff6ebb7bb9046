// Nothing that can be clicked ever moves by itself. Once drawn, an item (`data-key`) is never removed, reordered or
// resized: only its live parts (`data-live`) change, in places of fixed size, and new items go at the end of the list.
import { root } from './api.browser.js';
import { restoreDraft } from './drafts.browser.js';

export const view = document.querySelector('#view');
const relative = new Intl.RelativeTimeFormat('en');
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });
/** Each live part's markup as it was sent, before times were filled in. */
const sources = new WeakMap();
const all = (selector, within = view) => [...within.querySelectorAll(selector)];

setInterval(showTimes, 1000);

export function drawnItems() {
  return {
    drawn: all(':is(.row, .card)[data-key]').map(({ dataset }) => [dataset.key, dataset.status ?? '']),
    since: view.querySelector('[data-since]')?.dataset.since,
  };
}

export function draw(markup) {
  view.replaceChildren(parse(markup));
  all('.card').forEach(restoreDraft);
  showSummaries();
}

export function merge(markup) {
  const sent = parse(markup);
  const unseen = new Map(all('[data-key]', sent).map((item) => [item.dataset.key, item]));
  for (const item of all('[data-key]')) {
    const news = unseen.get(item.dataset.key);
    unseen.delete(item.dataset.key);
    if (news) update(item, news);
    else if (item.dataset.gone) end(item);
  }
  const list = view.querySelector('.list');
  for (const item of sent.querySelector('.list')?.children ?? []) {
    const { key, group } = item.dataset;
    const isNew = (other) => unseen.has(other.dataset.key) && other.dataset.group === group;
    const opensGroup = item.matches('.group') && all('[data-key]', sent).some(isNew);
    if (unseen.has(key) || (opensGroup && list.lastElementChild.dataset.group !== group)) {
      restoreDraft(list.appendChild(item.cloneNode(true)));
    }
  }
  showSummaries();
}

export function waitingCards(group) {
  return all('.card:has([data-action="reject"]:enabled)').filter(({ dataset }) => !group || dataset.group === group);
}

function parse(markup) {
  const { content } = Object.assign(document.createElement('template'), { innerHTML: markup });
  for (const link of all('a', content)) link.href = new URL(link.getAttribute('href'), root);
  return content;
}

function update(item, news) {
  Object.assign(item.dataset, news.dataset);
  for (const sent of all('[data-live]', news)) {
    const part = item.querySelector(`[data-live="${sent.dataset.live}"]`);
    if (!part || sources.get(part) === sent.outerHTML) continue;
    sources.set(part, sent.outerHTML);
    part.className = sent.className;
    Object.assign(part.dataset, sent.dataset);
    for (const flag of ['disabled', 'readonly']) part.toggleAttribute(flag, sent.hasAttribute(flag));
    if (part.matches('button, select, textarea')) continue;
    const top = part.querySelector('pre')?.scrollTop;
    part.innerHTML = sent.innerHTML;
    part.querySelector('pre')?.scrollTo({ top });
  }
}

/** For an item that the service simply stops listing. */
function end(item) {
  item.dataset.status = 'gone';
  item.querySelector('[data-live="status"]').textContent = item.dataset.gone;
  for (const button of all('button', item)) button.disabled = true;
  for (const part of all('[data-live]', item)) sources.delete(part);
}

function showSummaries() {
  const waiting = Number(view.querySelector('[data-waiting]')?.dataset.waiting);
  document.title = waiting > 0 ? `(${waiting}) shellgate` : 'shellgate';
  const waitingGroups = new Set(waitingCards().map(({ dataset }) => dataset.group));
  for (const button of all('[data-action="rejectAll"]')) {
    const group = button.closest('.group')?.dataset.group;
    button.disabled = group ? !waitingGroups.has(group) : waitingGroups.size === 0;
  }
  const paused = new Set(all('[data-status="paused"]').map(({ dataset }) => dataset.pauses));
  for (const card of all('.card')) card.classList.toggle('paused', paused.has(card.dataset.group));
  const hasEnded = all('.list > [data-status]').some(
    ({ dataset }) => !/pending|running|held|paused/.test(dataset.status),
  );
  for (const button of all('[data-action="redraw"]')) button.disabled = !hasEnded;
  showTimes();
}

function showTimes() {
  for (const time of all('time')) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    const text = Math.abs(seconds) < 5 ? 'just now' : relative.format(Math.round(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}
