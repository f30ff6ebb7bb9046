// The address holds the filters, and the form and the table are drawn from it. Rows are only ever set as text.
const byId = (id) => document.getElementById(id);
const [form, body, count, chosen, more] = ['filters', 'rows', 'count', 'chosen', 'more'].map(byId);
const PAGE = 200;
const EXCERPT_LENGTH = 400;
const LEAD_LENGTH = 120;

const weight = ({ facets: { change = [], grade, verdict } }) =>
  [
    change[0] === 'loosened',
    !/right|unlabelled/.test(grade[0]),
    verdict[0] === 'RED',
    verdict[0] === 'YELLOW',
    true,
  ].indexOf(true);
const rows = JSON.parse(byId('data').textContent).sort((a, b) => weight(a) - weight(b));
const number = (value) => value.toLocaleString('en-US');
const filtersNow = () => new URLSearchParams(location.hash.slice(1));
let matching = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function draw() {
  const filters = filtersNow();
  for (const field of form.elements) field.value = filters.get(field.name) ?? '';
  const text = filters.get('text')?.toLowerCase();
  const facets = [...filters].filter(([name]) => name !== 'text');
  matching = rows.filter(
    (row) =>
      facets.every(([name, value]) => row.facets[name]?.includes?.(value)) && (!text || textOf(row).includes(text)),
  );
  const link = [...document.querySelectorAll('a[data-count]')].find(({ hash }) => hash === `#${filters}`);
  const missing = Number(link?.dataset.count) - matching.length;
  count.textContent = `${number(matching.length)} of ${number(rows.length)}`;
  if (missing > 0) count.append(`, and ${number(missing)} more that this page does not hold`);
  chosen.replaceChildren(...[...filters].map(([name, value]) => chip(name, value)));
  body.replaceChildren();
  drawMore(PAGE);
}

function drawMore(length) {
  const filters = filtersNow();
  body.append(...matching.slice(body.rows.length, body.rows.length + length).map((row) => tableRow(row, filters)));
  more.hidden = matching.length <= body.rows.length;
}

function textOf(row) {
  const found = row.findings.flatMap(({ cause, reason }) => [cause, reason]);
  row.text ??= [row.command, row.code, row.reason, row.place, ...found].join('\n').toLowerCase();
  return row.text;
}

function chip(name, value) {
  const others = filtersNow();
  others.delete(name);
  return element('a', { href: `#${others}`, title: 'Remove this filter' }, `${name.replace(/^by\./, '')}: ${value} ✕`);
}

function tableRow(row, filters) {
  const { facets, before, place, code, reason, suggestion, findings } = row;
  const [verdict] = facets.verdict;
  const cause = filters.get('cause') ?? filters.get('alone');
  const small = (text, className = '') => element('small', { className }, text);
  const others = findings.filter((finding) => finding.reason !== reason);
  const also = (finding) =>
    element('small', { className: finding.cause === cause ? 'picked' : '' }, `Also ${finding.code}: ${finding.reason}`);
  const cells = [
    [
      element('b', { className: verdict }, verdict),
      before && small(`was ${before.verdict} (${before.code})`),
      facets.expected && small(`expected ${facets.expected}`, facets.grade[0] === 'right' ? '' : 'RED'),
    ],
    [...commandView(row, cause, filters.get('text')), small(place)],
    [
      reason,
      small(`${code}, ${facets.tier}`),
      suggestion && element('p', {}, element('b', {}, 'Safer way: '), suggestion),
      ...others.filter((finding, index) => index < 3 || finding.cause === cause).map(also),
    ],
  ];
  return element('tr', {}, ...cells.map((children) => element('td', {}, ...children)));
}

/** A long command shows what was searched for or else the part at fault, and all of it on demand. */
function commandView({ command, findings }, cause, text) {
  const [start = 0, end = 0] = findings.find((finding) => !cause || finding.cause === cause)?.span ?? [];
  const marked = (from, to) => {
    const [a, b] = [start, end].map((offset) => Math.min(Math.max(offset, from), to));
    const mark = a < b && element('mark', {}, command.slice(a, b));
    return [from > 0 && '…', command.slice(from, a), mark, command.slice(b, to), to < command.length && '…'];
  };
  const whole = () => element('code', {}, ...marked(0, command.length));
  if (command.length <= EXCERPT_LENGTH) return [whole()];

  const found = text ? command.toLowerCase().indexOf(text.toLowerCase()) : -1;
  const from = Math.max(0, Math.min((found < 0 ? start : found) - LEAD_LENGTH, command.length - EXCERPT_LENGTH));
  const excerpt = element('code', {}, ...marked(from, from + EXCERPT_LENGTH));
  const button = element(
    'button',
    { type: 'button', className: 'plain' },
    `Show all ${number(command.length)} characters`,
  );
  button.onclick = () => {
    const shown = Object.assign(whole(), { tabIndex: -1 });
    excerpt.replaceWith(shown);
    shown.focus({ preventScroll: true });
    button.remove();
  };
  return [excerpt, button];
}

for (const select of form.querySelectorAll('select')) {
  const values = new Set(rows.flatMap(({ facets }) => facets[select.name] ?? []));
  select.append(...[...values].map((value) => new Option(value)));
}
form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', ({ target: { name, value } }) => {
  const filters = filtersNow();
  const isStillTyping = name === 'text' && filters.has(name);
  if (value) filters.set(name, value);
  else filters.delete(name);
  history[isStillTyping ? 'replaceState' : 'pushState'](null, '', `#${filters}`);
  draw();
});
document.addEventListener('click', (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState(null, '', link.href);
  draw();
  byId('commands').scrollIntoView();
  byId('commands').focus({ preventScroll: true });
});
more.addEventListener('click', () => drawMore(5 * PAGE));
addEventListener('hashchange', draw);
draw();
