import { Colour } from '@shellgate/protocol';
import type { Comparison } from '../../scoring/baseline.ts';
import { type Cause, nameOf } from '../../scoring/causes.ts';
import { shortened } from '../../scoring/grade.ts';
import { type Counts, totalOf } from '../../scoring/summary.ts';
import { number, percent } from '../figures.ts';
import { escaped } from '../markup.ts';
import { type Filter, filterLink, segment, table, verdictBar } from './markup.ts';
import { NOT_IN_BASELINE, splitFacet, transition } from './rows.ts';

const MEANINGS = { GREEN: 'runs without a question', YELLOW: 'waits for a person to decide', RED: 'is refused' };
const COLOUR_HEADS = Colour.options.map((colour) => `<th class="figure ${colour}">${colour}`).join('');
const SPLIT_ROWS_IN_VIEW = 12;

export function verdictChart(counts: Counts): string {
  const tiles = Colour.options.map((verdict) => {
    const share = `<b class="${verdict}">${escaped(percent(counts[verdict], totalOf(counts)))}</b>`;
    const content = `${share}${number(counts[verdict])} ${verdict}<small>${MEANINGS[verdict]}</small>`;
    return filterLink({ verdict }, counts[verdict], content);
  });
  return `<div class="tiles">${tiles.join('')}</div>${verdictBar(counts)}`;
}

export function labelMatrix(confusion: Record<string, Counts>): string {
  const rows = Object.entries(confusion).map(([expected, counts]) => {
    const cells = colourCells(counts, { expected }, (verdict) => (expected.includes(verdict) ? 'right' : 'wrong'));
    return `<tr><th>${expected}${cells}`;
  });
  return table('matrix', `<th>Expected${COLOUR_HEADS}`, rows);
}

export function splitChart(field: string, values: Record<string, Counts>): string {
  const rows = Object.entries(values)
    .sort(([, a], [, b]) => totalOf(b) - totalOf(a))
    .map(([value, counts]) => {
      const filter = { [splitFacet(field)]: value };
      const total = totalOf(counts);
      return `<tr><td class="name">${filterLink(filter, total, escaped(value) || '(empty)')}
        <td class="figure" data-label="commands">${filterLink(filter, total)}${colourCells(counts, filter)}
        <td class="figure" data-label="GREEN share">${escaped(percent(counts.GREEN, total))}<td class="chart">${verdictBar(counts, filter)}`;
    });
  const head = `<th>Value<th class="figure">Commands${COLOUR_HEADS}<th class="figure">GREEN share<th class="chart">`;
  const rest = rows.splice(SPLIT_ROWS_IN_VIEW);
  const more = `<details><summary>${number(rest.length)} more</summary>${table('stacks split', head, rest)}</details>`;
  return table('stacks split', head, rows) + (rest.length > 0 ? more : '');
}

export function causeChart(causes: readonly Cause[]): string {
  const rows = causes.map((found) => {
    const { code, subject, count, alone, example } = found;
    const cause = nameOf(found);
    const name = subject ? `<code>${escaped(subject)}</code><small>${escaped(code)}</small>` : escaped(code);
    const solid = `<i style="width:${(100 * alone) / count}%"></i>`;
    const width = `class="bar cause" style="width:${(100 * count) / (causes[0]?.count ?? 1)}%" tabindex="-1" aria-hidden="true"`;
    return `<tr><td class="name">${filterLink({ cause }, count, name)}
      <td class="figure" data-label="commands">${filterLink({ cause }, count)}
      <td class="figure" data-label="alone">${filterLink({ alone: cause }, alone)}
      <td class="chart">${filterLink({ cause }, count, solid, width)}
      <td class="example"><code>${escaped(shortened(example, 120))}</code>`;
  });
  const head = '<th>Cause<th class="figure">Commands<th class="figure">Alone<th class="chart"><th>Example';
  return `<p class="quiet">A command can have several causes. <b>Alone</b>, the solid part of a bar, counts those that have no other, and so would be GREEN without it.</p>
    ${table('stacks causes', head, rows)}`;
}

export function baselineChart({ compared, notInBaseline, loosened, tightened }: Comparison): string {
  const kinds = [
    ['loosened', loosened.length, 'loosened', 'less strict than before'],
    ['tightened', tightened.length, 'tightened', 'stricter than before'],
    ['unchanged', compared - loosened.length - tightened.length, 'unchanged', 'the same verdict'],
    [NOT_IN_BASELINE, notInBaseline, 'absent', 'could not be compared'],
  ] as const;
  const tiles = kinds.map(([change, count, tone, meaning]) =>
    filterLink({ change }, count, `<b class="${tone}">${number(count)}</b> ${change}<small>${meaning}</small>`),
  );
  const bar = kinds.map(([change, count, tone]) => segment({ change }, count, tone, change));
  const moves = new Map<string, number>();
  for (const { before, verdict } of [...loosened, ...tightened]) {
    const change = transition(before.verdict, verdict);
    moves.set(change, (moves.get(change) ?? 0) + 1);
  }
  const links = [...moves].map(([change, count]) => filterLink({ change }, count, `${change}: ${number(count)}`));
  const warning =
    '<p class="warning">None of these commands is in the baseline, so nothing was compared. Is it the right file?</p>';
  return `${compared === 0 ? warning : ''}<div class="tiles">${tiles.join('')}</div>
    <div class="bar">${bar.join('')}</div><p class="chips">${links.join('')}</p>`;
}

function colourCells(counts: Counts, filter: Filter, toneOf: (verdict: Colour) => string = () => ''): string {
  const cells = Colour.options.map((verdict) => {
    const count = counts[verdict];
    const content = count > 0 ? filterLink({ ...filter, verdict }, count) : '0';
    return `<td class="figure ${count > 0 ? toneOf(verdict) : 'quiet'}" data-label="${verdict}">${content}`;
  });
  return cells.join('');
}
