import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { invalidInput } from '@shellgate/protocol';
import { onFile } from '../input/sources.ts';
import type { Redact } from '../scoring/grade.ts';
import { csvReport } from './csv.ts';
import { htmlReport } from './html/report.ts';
import { jsonlReport } from './jsonl.ts';
import { junitReport } from './junit.ts';
import { openOutput, type Report } from './output.ts';

const REPORTS = { out: jsonlReport, csv: csvReport, junit: junitReport, html: htmlReport };

export type ReportPaths = { readonly [Kind in keyof typeof REPORTS]?: string };

/** Opens the reports that were asked for, unless one would overwrite another or one of the `inputs`. */
export function openReports(paths: ReportPaths, inputs: readonly string[], redact: Redact): Report[] {
  const wanted = Object.entries(REPORTS).flatMap(([kind, create]) => {
    const path = paths[kind as keyof ReportPaths];
    return path === undefined ? [] : [{ kind, create, path }];
  });
  const taken = new Set(inputs.map(identityOf));
  for (const { kind, path } of wanted) {
    if (taken.has(identityOf(path))) throw invalidInput(`--${kind}`, `would overwrite ${path}, which this replay uses`);
    taken.add(identityOf(path));
  }
  return wanted.map(({ create, path }) => create(openOutput(path), redact));
}

/** The same for every name of one file. */
function identityOf(path: string): string {
  const stats = onFile(path, () => statSync(path, { throwIfNoEntry: false, bigint: true }));
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : resolve(path);
}
