import { expectedOf, isWrong, type RedactText, rowOf } from '../scoring/grade.ts';
import { escaped } from './markup.ts';
import type { ReportFile, ReportWriter } from './output.ts';

/** A test case for each labelled record and each threshold. */
export function junitReport(output: ReportWriter, redact: RedactText): ReportFile {
  let tests = 0;
  let failures = 0;

  // The counts come first but are known last, so the opening has a fixed length and is written again.
  const opening = () =>
    `<?xml version="1.0" encoding="UTF-8"?>\n<testsuite name="shellgate replay" ${`tests="${tests}" failures="${failures}"`.padEnd(44)}>\n`;

  function testCase(group: string, name: string, failure: string | false): void {
    tests++;
    if (failure) failures++;
    const ending = failure ? `><failure message="${escaped(failure)}"/></testcase>` : '/>';
    output.write(`  <testcase classname="${escaped(group)}" name="${escaped(name)}"${ending}\n`);
  }

  output.write(opening());
  return {
    add(result) {
      if (expectedOf(result).length === 0) return;
      const { command, expected, verdict, grade, code, reason } = rowOf(result, redact);
      const failure = isWrong(grade) && `Expected ${expected}, got ${verdict} (${code}): ${reason}`;
      testCase(result.file, `line ${result.line}: ${command}`, failure);
    },
    finish({ badRecords }, checks) {
      for (const { name, passed, found } of checks) testCase('thresholds', name, !passed && found);
      if (badRecords > 0) testCase('input', 'every record can be read', `${badRecords} cannot`);
      output.write('</testsuite>\n');
      output.close(opening());
    },
  };
}
