import { stripVTControlCharacters, styleText } from 'node:util';
import { Colour } from '@shellgate/protocol';
import { visibleLine } from '@shellgate/text';
import type { Comparison, VerdictChange } from '../scoring/baseline.ts';
import type { Cause } from '../scoring/causes.ts';
import { type ReportRow, shortened } from '../scoring/grade.ts';
import { type Counts, type Summary, totalOf } from '../scoring/summary.ts';
import type { ThresholdCheck } from '../scoring/thresholds.ts';
import { counted, figuresOf, number, percent } from './figures.ts';

const STYLES = { GREEN: 'green', YELLOW: 'yellow', RED: 'red' } as const;
const BAR_WIDTH = 40;
const MAX_WRONG_SHOWN = 50;

export function terminalReport(summary: Summary, checks: readonly ThresholdCheck[]): string {
  const { records, badRecords, verdicts, labels, splits, causes, baseline } = summary;
  const skipped = badRecords > 0 ? `, and skipped ${counted(badRecords, 'bad record')}` : '';
  const sections = [
    section(
      `Replayed ${counted(records, 'command')}${skipped}`,
      columns(Colour.options.map((colour) => shareRow(colour, verdicts))),
    ),
    columns(figuresOf(summary).map(([name, text]) => [name, visibleLine(text)])).join('\n'),
    labels && section('Labels against verdicts', countsTable('expected', labels.confusion)),
    ...Object.entries(splits).map(([field, table]) => section(`By ${field}`, countsTable('', table))),
    section('What keeps commands from GREEN', causeTable(causes)),
    labels && section('Wrong verdicts', wrongList(labels.wrong, labels.right.of - labels.right.count)),
    baseline && changes(baseline),
    checks
      .map(
        ({ name, passed, found }) =>
          `${passed ? styleText('green', 'PASS') : styleText('red', 'FAIL')} ${name}: ${found}`,
      )
      .join('\n'),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function shareRow(colour: Colour, verdicts: Counts): string[] {
  const share = verdicts[colour] / (totalOf(verdicts) || 1);
  const bar = styleText(STYLES[colour], '█'.repeat(Math.round(share * BAR_WIDTH)));
  return [painted(colour), number(verdicts[colour]), percent(share), bar];
}

function countsTable(corner: string, table: Record<string, Counts>): string[] {
  const rows = Object.entries(table).map(([name, counts]) => [
    line(name, 60),
    ...Colour.options.map((colour) => number(counts[colour])),
    percent(counts.GREEN, totalOf(counts)),
  ]);
  return columns([[corner, ...Colour.options.map(painted), 'GREEN share'], ...rows]);
}

function causeTable(causes: readonly Cause[]): string[] {
  const rows = causes.map(({ count, alone, code, subject, example }) => [
    number(count),
    number(alone),
    visibleLine(code),
    line(subject, 32),
    styleText('dim', line(example, 70)),
  ]);
  return rows.length > 0 ? columns([['commands', 'alone', 'code', 'program', 'example'], ...rows]) : [];
}

function wrongList(wrong: readonly ReportRow[], total: number): string[] {
  const shown = wrong.slice(0, MAX_WRONG_SHOWN);
  const more = total > shown.length ? [`  and ${number(total - shown.length)} more; --out has them all`] : [];
  return [...shown.flatMap((row) => detail(`${painted(row.verdict)}, expected ${row.expected}`, row)), ...more];
}

function changes({ compared, notInBaseline, loosened, tightened }: Comparison): string {
  const listed = (list: readonly VerdictChange[]) =>
    list.flatMap((change) => detail(`${painted(change.before.verdict)} → ${painted(change.verdict)}`, change));
  const counts = `${number(loosened.length)} loosened and ${number(tightened.length)} tightened of ${number(compared)} compared`;
  return [
    section('Against the baseline', [`  ${counts}; ${number(notInBaseline)} not in the baseline`]),
    section('Loosened', listed(loosened)),
    section('Tightened', listed(tightened)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function detail(heading: string, { place, command, code, reason }: ReportRow): string[] {
  return [
    `  ${heading}  ${line(command, 160)}`,
    styleText('dim', `    ${visibleLine(`${place}  ${code}: ${reason}`)}`),
  ];
}

function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? [styleText('bold', visibleLine(title)), ...lines].join('\n') : '';
}

/** Aligns cells: columns of figures to the right, the rest to the left. */
function columns(rows: readonly (readonly string[])[]): string[] {
  const plain = rows.map((row) => row.map((cell) => stripVTControlCharacters(cell)));
  const layout = (plain.at(-1) ?? []).map((last, column) => ({
    width: plain.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
    isFigure: /^[<>]?[\d,.]+%?$/.test(last),
  }));
  return rows.map((row, index) => {
    const cells = layout.map(({ width, isFigure }, column) => {
      const padding = ' '.repeat(width - (plain[index]?.[column]?.length ?? 0));
      return isFigure ? padding + row[column] : row[column] + padding;
    });
    return `  ${cells.join('  ')}`.trimEnd();
  });
}

function painted(colour: Colour): string {
  return styleText(STYLES[colour], colour);
}

function line(text: string, length: number): string {
  return shortened(visibleLine(text), length);
}
