/** Runs in the page. Rows are only ever set as text. */
export const SCRIPT = `
const [data, filters, body, count, more] = ['data', 'filters', 'rows', 'count', 'more'].map((id) => document.getElementById(id));
const rows = JSON.parse(data.textContent);
const PAGE = 200;
let limit = PAGE;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function tableRow({ verdict, expected, grade, command, place, reason, code, tier }) {
  const label = expected && element('small', grade === 'right' ? '' : 'RED', 'expected ' + expected);
  return element('tr', '',
    element('td', '', element('b', verdict, verdict), label),
    element('td', '', element('code', '', command), element('small', '', place)),
    element('td', '', reason, element('small', '', code + ', ' + tier)));
}

function show() {
  const { text, ...choices } = Object.fromEntries(new FormData(filters));
  const matching = rows.filter((row) =>
    Object.entries(choices).every(([field, value]) => !value || row[field] === value) &&
    [row.command, row.code, row.reason].join(' ').toLowerCase().includes(text.toLowerCase()));
  body.replaceChildren(...matching.slice(0, limit).map(tableRow));
  count.textContent = matching.length + ' of ' + rows.length;
  more.hidden = matching.length <= limit;
}

filters.addEventListener('submit', (event) => event.preventDefault());
filters.addEventListener('input', () => { limit = PAGE; show(); });
more.addEventListener('click', () => { limit += 5 * PAGE; show(); });
show();
`;
