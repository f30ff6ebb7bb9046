import { stringify } from 'csv-stringify/sync';
import { type RedactText, rowOf } from '../scoring/grade.ts';
import type { ReportFile, ReportWriter } from './output.ts';

const COLUMNS = ['place', 'command', 'intent', 'expected', 'verdict', 'grade', 'tier', 'code', 'reason'];

/** For spreadsheets: with the byte-order mark that Excel needs, and no cell that it would take for a formula. */
export function csvReport(output: ReportWriter, redact: RedactText): ReportFile {
  output.write(stringify([COLUMNS], { bom: true }));
  return {
    add(result) {
      const { record, judged } = result;
      const row = {
        ...rowOf(result, redact),
        command: redact(judged.commandText),
        intent: redact(record.intent ?? ''),
      };
      output.write(stringify([row], { columns: COLUMNS, escape_formulas: true, quoted_string: true }));
    },
    finish: () => output.close(),
  };
}
