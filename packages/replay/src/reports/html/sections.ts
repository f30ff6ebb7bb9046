import { Colour } from '@shellgate/protocol';
import type { Change, Comparison } from '../../scoring/baseline.ts';
import type { Cause } from '../../scoring/causes.ts';
import { shortened } from '../../scoring/grade.ts';
import { type Counts, type Summary, totalOf } from '../../scoring/summary.ts';
import type { Check } from '../../scoring/thresholds.ts';
import { figuresOf, number, percent } from '../figures.ts';
import { escaped } from '../markup.ts';

export function sectionsOf(summary: Summary, checks: readonly Check[]): string {
  const { verdicts, labels, splits, causes, baseline } = summary;
  const figures = figuresOf(summary).map(([name, text]) => `<tr><th>${name}<td>${escaped(text)}`);
  const outcomes = checks.map(
    ({ name, passed, found }) => `<tr><th class="${passed ? 'GREEN">Pass' : 'RED">Fail'}<td>${name}: ${found}`,
  );
  return [
    section(
      'Verdicts',
      `<div class="tiles">${Colour.options.map((colour) => tile(colour, verdicts)).join('')}</div>${stack(verdicts)}`,
      'wide',
    ),
    section('Figures', table([...figures, ...outcomes]), labels ? '' : 'wide'),
    labels && section('Labels against verdicts', matrix(labels.confusion)),
    baseline && section('Against the baseline', changes(baseline), 'wide'),
    ...Object.entries(splits).map(([field, counts]) => section(`By ${escaped(field)}`, split(counts), 'wide')),
    causes.length > 0 && section('What keeps commands from GREEN', causeChart(causes), 'wide'),
  ]
    .filter(Boolean)
    .join('\n');
}

function tile(colour: Colour, verdicts: Counts): string {
  const share = percent(verdicts[colour], totalOf(verdicts));
  return `<p><b class="${colour}">${share}</b>${number(verdicts[colour])} ${colour}</p>`;
}

function stack(counts: Counts): string {
  const parts = Colour.options.map(
    (colour) => `<i class="${colour}" style="flex:${counts[colour]}" title="${number(counts[colour])} ${colour}"></i>`,
  );
  return `<div class="bar">${parts.join('')}</div>`;
}

function matrix(confusion: Record<string, Counts>): string {
  const rows = Object.entries(confusion).map(([label, counts]) => {
    const cells = Colour.options.map((colour) => {
      const tone = counts[colour] === 0 ? 'quiet' : label.includes(colour) ? 'right' : 'wrong';
      return `<td class="figure ${tone}">${number(counts[colour])}`;
    });
    return `<tr><th>${label}${cells.join('')}`;
  });
  return table([
    `<tr><th>Expected${Colour.options.map((colour) => `<th class="figure ${colour}">${colour}`).join('')}`,
    ...rows,
  ]);
}

function split(values: Record<string, Counts>): string {
  return table(
    Object.entries(values).map(([value, counts]) => {
      const total = totalOf(counts);
      return `<tr><td>${escaped(value)}<td class="figure">${number(total)}<td class="figure">${percent(counts.GREEN, total)} GREEN<td class="chart">${stack(counts)}`;
    }),
  );
}

function causeChart(causes: readonly Cause[]): string {
  const rows = causes.map(({ code, subject, count, alone, example }) => {
    const bar = `<div class="bar" style="width:${percent(count, causes[0]?.count)}"><i style="flex:${alone}"></i><i class="faint" style="flex:${count - alone}"></i></div>`;
    return `<tr><td><code>${escaped(subject)}</code><small>${escaped(code)}</small><td class="figure">${number(count)}<td class="figure">${number(alone)}<td class="chart">${bar}<td><code>${escaped(shortened(example, 120))}</code>`;
  });
  return table(['<tr><th>Cause<th class="figure">Commands<th class="figure">Alone<th><th>Example', ...rows]);
}

function changes({ compared, loosened, tightened }: Comparison): string {
  const row = ({ before, verdict, command, reason }: Change) =>
    `<tr><th><span class="${before.verdict}">${before.verdict}</span> → <span class="${verdict}">${verdict}</span><td><code>${escaped(command)}</code><td>${escaped(reason)}`;
  const counts = `${number(loosened.length)} loosened and ${number(tightened.length)} tightened of ${number(compared)} compared.`;
  return `<p>${counts}</p><div class="scroll">${table([...loosened, ...tightened].map(row))}</div>`;
}

function section(title: string, body: string, width = ''): string {
  return `<section class="${width}"><h2>${title}</h2>${body}</section>`;
}

function table(rows: readonly string[]): string {
  return `<table>${rows.join('\n')}</table>`;
}
