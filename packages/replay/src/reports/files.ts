import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { invalidInput } from '@shellgate/protocol';
import { onFile } from '../input/sources.ts';
import type { RedactText } from '../scoring/grade.ts';
import { csvReport } from './csv.ts';
import { htmlReport } from './html/report.ts';
import { jsonlReport } from './jsonl.ts';
import { junitReport } from './junit.ts';
import { openOutput, type ReportFile } from './output.ts';

const REPORTS = { out: jsonlReport, csv: csvReport, junit: junitReport, html: htmlReport };

export type ReportPaths = { readonly [Kind in keyof typeof REPORTS]?: string };

/** `--out` holds the records as they were given, secrets included. */
const MODES: Readonly<Record<string, number>> = { out: 0o600 };

/**
 * Opens the reports that were asked for, as one, unless one would overwrite another or one of the `inputs`.
 * No earlier file is replaced before all of them are complete.
 */
export function openReports(paths: ReportPaths, inputs: readonly string[], redact: RedactText): ReportFile {
  const wanted = Object.entries(REPORTS).flatMap(([kind, create]) => {
    const path = paths[kind as keyof ReportPaths];
    return path === undefined ? [] : [{ kind, create, path }];
  });
  const taken = new Set(inputs.map(identityOf));
  for (const { kind, path } of wanted) {
    if (taken.has(identityOf(path))) throw invalidInput(`--${kind}`, `would overwrite ${path}, which this replay uses`);
    taken.add(identityOf(path));
  }
  const opened = wanted.map(({ kind, create, path }) => {
    const output = openOutput(path, MODES[kind]);
    return { output, report: create(output, redact) };
  });
  return {
    add(result, tally) {
      for (const { report } of opened) report.add(result, tally);
    },
    finish(summary, checks, setup) {
      for (const { report } of opened) report.finish(summary, checks, setup);
      if (summary.records > 0) for (const { output } of opened) output.publish();
    },
  };
}

/** The same for every name of one file. */
function identityOf(path: string): string {
  const stats = onFile(path, () => statSync(path, { throwIfNoEntry: false, bigint: true }));
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : resolve(path);
}
