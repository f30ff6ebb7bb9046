import { placeOf } from '../input/entry.ts';
import type { ReportFile, ReportWriter } from './output.ts';

/** Each record with its verdict's fields added. It keeps its own `id`, or is named by its place so that runs repeat. */
export function jsonlReport(output: ReportWriter): ReportFile {
  return {
    add(result) {
      const { record, judged } = result;
      const added = { id: record.id ?? placeOf(result), staticOutcome: judged.outcome, usage: judged.usage };
      output.write(`${JSON.stringify(Object.assign({}, record, judged.verdict, added))}\n`);
    },
    finish: () => output.close(),
  };
}
