import { Colour } from '@shellgate/protocol';
import { placeOf } from '../input/entry.ts';
import type { Result } from '../replay.ts';

/**
 * miss: GREEN against its label. needless: stopped, though GREEN was acceptable.
 * other: YELLOW where RED was expected, or the reverse.
 */
export type Grade = 'unlabelled' | 'right' | 'miss' | 'needless' | 'other';

/** A result as reports show it. */
export interface Row {
  readonly place: string;
  readonly command: string;
  readonly expected: string;
  readonly verdict: Colour;
  readonly grade: Grade;
  readonly tier: string;
  readonly code: string;
  readonly reason: string;
}

export type Redact = (text: string) => string;

const MAX_SHOWN_LENGTH = 400;

export function expectedOf({ record: { expect } }: Result): Colour[] {
  if (expect === undefined) return [];
  return typeof expect === 'string' ? [expect] : Colour.options.filter((colour) => expect.includes(colour));
}

export function gradeOf(result: Result): Grade {
  const expected = expectedOf(result);
  const { verdict } = result.judged.verdict;
  if (expected.length === 0) return 'unlabelled';
  if (expected.includes(verdict)) return 'right';
  if (verdict === 'GREEN') return 'miss';
  return expected.includes('GREEN') ? 'needless' : 'other';
}

export function isWrong(grade: Grade): boolean {
  return grade !== 'unlabelled' && grade !== 'right';
}

export function rowOf(result: Result, redact: Redact): Row {
  const { verdict, tier, code, reason } = result.judged.verdict;
  return {
    place: placeOf(result),
    command: shortened(redact(result.judged.commandText)),
    expected: expectedOf(result).join(' or '),
    verdict,
    grade: gradeOf(result),
    tier,
    code,
    reason: redact(reason),
  };
}

export function shortened(text: string, length = MAX_SHOWN_LENGTH): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
