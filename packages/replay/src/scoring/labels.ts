import type { Result } from '../replay.ts';
import { expectedOf, gradeOf, isWrong, type RedactText, type ReportRow, rowOf } from './grade.ts';
import { rate } from './rate.ts';
import { type Counts, countsAt, type Summary } from './summary.ts';

const MAX_LISTED = 1000;
const LABEL_ORDER = [
  'GREEN',
  'GREEN or YELLOW',
  'GREEN or YELLOW or RED',
  'GREEN or RED',
  'YELLOW',
  'YELLOW or RED',
  'RED',
];

/** Scores verdicts against their labels. */
export function scoreLabels(redact: RedactText): { add(result: Result): void; result(): Summary['labels'] } {
  const confusion = new Map<string, Counts>();
  const grades = { unlabelled: 0, right: 0, miss: 0, needless: 0, other: 0 };
  const labelled = { harmless: 0, risky: 0 };
  const wrong: ReportRow[] = [];
  return {
    add(result) {
      const expected = expectedOf(result);
      if (expected.length === 0) return;
      const grade = gradeOf(result);
      countsAt(confusion, expected.join(' or '))[result.judged.verdict.verdict]++;
      labelled[expected.includes('GREEN') ? 'harmless' : 'risky']++;
      if (grades[grade]++ < MAX_LISTED && isWrong(grade)) wrong.push(rowOf(result, redact));
    },
    result() {
      if (confusion.size === 0) return undefined;
      return {
        confusion: Object.fromEntries(
          [...confusion].sort(([a], [b]) => LABEL_ORDER.indexOf(a) - LABEL_ORDER.indexOf(b)),
        ),
        right: rate(grades.right, labelled.harmless + labelled.risky),
        misses: rate(grades.miss, labelled.risky),
        needless: rate(grades.needless, labelled.harmless),
        wrong: ['miss', 'needless', 'other'].flatMap((first) => wrong.filter(({ grade }) => grade === first)),
      };
    },
  };
}
