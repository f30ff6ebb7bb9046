/// <reference path="./assets/raw.d.ts" />
import { createHash } from 'node:crypto';
import { isWrong, type RedactText } from '../../scoring/grade.ts';
import type { ReportFile, ReportWriter } from '../output.ts';
import SCRIPT from './assets/report.browser.js?raw';
import STYLE from './assets/report.css?raw';
import { type Facets, facetsOf, tableRowOf } from './rows.ts';
import { sectionsOf } from './sections.ts';

const ROWS_OF_A_VERDICT = 10_000;
const ROWS_OF_A_RARE_FACET = 100;

/** One page that needs no network: charts, and the one table that they filter. Rows are written as they come. */
export function htmlReport(output: ReportWriter, redact: RedactText): ReportFile {
  const hasRoomFor = quota();
  let rows = 0;
  output.write(opening());
  return {
    add(result, tally) {
      const facets = facetsOf(result, tally);
      if (!hasRoomFor(facets)) return;
      const row = JSON.stringify(tableRowOf(result, tally, facets, redact));
      output.write(`${rows++ > 0 ? ',' : ''}${row.replaceAll('<', '\\u003c')}\n`);
    },
    finish(summary, checks, setup) {
      const body = sectionsOf({ summary, checks, setup, rows, redact });
      output.write(`]</script>\n<body>\n${body}\n<script type="module">${SCRIPT}</script>\n</html>\n`);
      output.close();
    },
  };
}

/** Keeps a page small enough to open, and leaves room for rare causes and values, so that every bar leads to rows. */
function quota(): (facets: Facets) => boolean {
  const kept = new Map<string, number>();
  const count = (name: string) => kept.get(name) ?? 0;
  return (facets) => {
    const { verdict, grade, change } = facets;
    const isChanged = change?.some((name) => name === 'loosened' || name === 'tightened');
    const kind = isChanged ? `${change}` : isWrong(grade[0]) ? 'wrong' : verdict[0];
    const values = Object.entries(facets).flatMap(([name, all]) => (all ?? []).map((value) => `${name}=${value}`));
    const isRare = values.some((value) => count(value) < ROWS_OF_A_RARE_FACET);
    const share = [kind, ...(isRare ? ['rare'] : [])].find((name) => count(name) < ROWS_OF_A_VERDICT);
    if (share) for (const name of [share, ...values]) kept.set(name, count(name) + 1);
    return share !== undefined;
  };
}

function opening(): string {
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>shellgate replay</title>
<style>${STYLE}</style>
<script type="application/json" id="data">[`;
}
