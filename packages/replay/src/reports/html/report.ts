import { createHash } from 'node:crypto';
import { visible } from '@shellgate/text';
import { gradeOf, isWrong, type Redact, type Row, rowOf } from '../../scoring/grade.ts';
import type { Summary } from '../../scoring/summary.ts';
import type { Check } from '../../scoring/thresholds.ts';
import { counted, number } from '../figures.ts';
import type { Output, Report } from '../output.ts';
import { SCRIPT } from './script.ts';
import { sectionsOf } from './sections.ts';
import { STYLE } from './style.ts';

const MAX_ROWS_OF_A_KIND = 10_000;

/** One page that needs no network: charts, and a table that can be filtered. */
export function htmlReport(output: Output, redact: Redact): Report {
  const kept: Record<'wrong' | 'RED' | 'YELLOW' | 'GREEN', Row[]> = { wrong: [], RED: [], YELLOW: [], GREEN: [] };
  return {
    add(result) {
      const rows = kept[isWrong(gradeOf(result)) ? 'wrong' : result.judged.verdict.verdict];
      if (rows.length < MAX_ROWS_OF_A_KIND) rows.push(rowOf(result, redact));
    },
    finish(summary, checks) {
      output.write(page(summary, checks, Object.values(kept).flat()));
      output.close();
    },
  };
}

function page(summary: Summary, checks: readonly Check[], rows: readonly Row[]): string {
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64');
  const data = JSON.stringify(rows, (_, value) => (typeof value === 'string' ? visible(value) : value));
  const omitted =
    rows.length < summary.records ? ` The table holds the first ${number(MAX_ROWS_OF_A_KIND)} of each verdict.` : '';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>shellgate replay</title>
<style>${STYLE}</style>
<h1>shellgate replay</h1>
<p class="quiet">${counted(summary.records, 'command')} judged, none run; ${counted(summary.badRecords, 'bad record')}.${omitted}</p>
${sectionsOf(summary, checks)}
<section class="wide">
  <h2>Commands</h2>
  <form id="filters">
    <input name="text" type="search" placeholder="Filter by command, code or reason" aria-label="Filter">
    ${choice('verdict', rows)}${choice('tier', rows)}${summary.labels ? choice('grade', rows) : ''}
    <output id="count"></output>
  </form>
  <table class="commands">
    <thead><tr><th>Verdict<th>Command<th>Why</thead>
    <tbody id="rows"></tbody>
  </table>
  <button id="more" type="button">Show more</button>
</section>
<script type="application/json" id="data">${data.replaceAll('<', '\\u003c')}</script>
<script>${SCRIPT}</script>
</html>
`;
}

function choice(field: 'verdict' | 'tier' | 'grade', rows: readonly Row[]): string {
  const options = [...new Set(rows.map((row) => row[field]))].map((value) => `<option>${value}`);
  return `<select name="${field}" aria-label="${field}"><option value="">Any ${field}${options.join('')}</select>`;
}
