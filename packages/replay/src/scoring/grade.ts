import { Colour, type Outcome } from '@shellgate/protocol';
import { placeOf } from '../input/entry.ts';
import type { Result } from '../replay.ts';

/**
 * miss: GREEN against its label. needless: stopped, though GREEN was acceptable.
 * other: YELLOW where RED was expected, or the reverse, or the right colour from the wrong outcome.
 */
export type Grade = 'unlabelled' | 'right' | 'miss' | 'needless' | 'other';

/** A result as reports show it. */
export interface ReportRow {
  readonly place: string;
  readonly command: string;
  readonly expected: string;
  readonly verdict: Colour;
  readonly grade: Grade;
  readonly tier: string;
  readonly code: string;
  readonly reason: string;
}

export type RedactText = (text: string) => string;

const MAX_SHOWN_LENGTH = 400;

/** Without a model. */
const COLOUR_OF: Readonly<Record<Outcome, Colour>> = { allow: 'GREEN', escalate: 'YELLOW', ask: 'YELLOW', deny: 'RED' };

const expectedOutcomes = ({ given }: Result): Outcome[] => [given.expectOutcome ?? []].flat();

export function expectedOf(result: Result): Colour[] {
  const { expect = expectedOutcomes(result).map((outcome) => COLOUR_OF[outcome]) } = result.given;
  return typeof expect === 'string' ? [expect] : Colour.options.filter((colour) => expect.includes(colour));
}

/** The static tier's outcome, where it is not one that the record expects. */
function wrongOutcomeOf(result: Result): Outcome | undefined {
  const outcome = result.judged.outcome === 'contain' ? 'allow' : result.judged.outcome;
  const expected = expectedOutcomes(result);
  return expected.length === 0 || expected.includes(outcome) ? undefined : outcome;
}

export function gradeOf(result: Result): Grade {
  const expected = expectedOf(result);
  const { verdict } = result.judged.verdict;
  if (expected.length === 0) return 'unlabelled';
  // With only an outcome expected, a model may make of an escalation what it likes.
  if (!wrongOutcomeOf(result) && (result.given.expect === undefined || expected.includes(verdict))) return 'right';
  if (expected.includes(verdict)) return 'other';
  if (verdict === 'GREEN') return 'miss';
  return expected.includes('GREEN') ? 'needless' : 'other';
}

export function isWrong(grade: Grade): boolean {
  return grade !== 'unlabelled' && grade !== 'right';
}

export function rowOf(result: Result, redact: RedactText): ReportRow {
  const { verdict, tier, code, reason } = result.judged.verdict;
  const wrongOutcome = wrongOutcomeOf(result);
  return {
    place: placeOf(result),
    command: shortened(redact(result.judged.commandText)),
    expected: (wrongOutcome ? expectedOutcomes(result) : expectedOf(result)).join(' or '),
    verdict,
    grade: gradeOf(result),
    tier,
    code,
    reason: redact(wrongOutcome ? `The outcome is ${wrongOutcome}. ${reason}` : reason),
  };
}

export function shortened(text: string, length = MAX_SHOWN_LENGTH): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
