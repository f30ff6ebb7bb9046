import type { Colour } from '@shellgate/protocol';
import { visible } from '@shellgate/text';
import type { Result } from '../../replay.ts';
import { directionOf } from '../../scoring/baseline.ts';
import { expectedOf, type Grade, gradeOf, type RedactText, rowOf } from '../../scoring/grade.ts';
import type { Tally } from '../../scoring/scorer.ts';

/** What the table can be filtered by. A filter's name and value are the same in a link, the address and a row. */
export interface Facets {
  readonly verdict: readonly [Colour];
  readonly grade: readonly [Grade];
  readonly [name: string]: readonly string[] | undefined;
}

export const NOT_IN_BASELINE = 'not in the baseline';

export function facetsOf(result: Result, { causes, splits, before }: Tally): Facets {
  const { verdict, tier } = result.judged.verdict;
  const expected = expectedOf(result).join(' or ');
  const distinct = [...new Set(causes.map(visible))];
  const change = before ? [directionOf(before.verdict, verdict), transition(before.verdict, verdict)] : undefined;
  return {
    verdict: [verdict],
    grade: [gradeOf(result)],
    tier: [tier],
    expected: expected ? [expected] : undefined,
    cause: distinct.length > 0 ? distinct : undefined,
    alone: distinct.length === 1 ? distinct : undefined,
    change: before === null ? [NOT_IN_BASELINE] : change,
    ...Object.fromEntries(splits.map(([field, value]) => [splitFacet(field), [visible(value)]])),
  };
}

export function transition(before: Colour, after: Colour): string {
  return `${before} → ${after}`;
}

export function splitFacet(field: string): string {
  return `by.${visible(field)}`;
}

/** A result for the page's script: the whole command, and each finding with the part that it is about. */
export function tableRowOf(result: Result, { causes, before }: Tally, facets: Facets, redact: RedactText): object {
  const { commandText, verdict } = result.judged;
  const shown = (text: string) => visible(redact(text));
  const command = shown(commandText);
  const { place, code, reason } = rowOf(result, redact);

  function moved([start, end]: readonly [number, number]): number[] | undefined {
    if (command === commandText) return [start, end];
    const part = shown(commandText.slice(start, end));
    const at = command.lastIndexOf(part, shown(commandText.slice(0, start)).length);
    return at < 0 ? undefined : [at, at + part.length];
  }

  const findings = new Map<string, object>();
  for (const [index, finding] of verdict.findings.entries()) {
    const cause = causes[index];
    if (cause === undefined || findings.has(cause)) continue;
    findings.set(cause, {
      cause: visible(cause),
      code: visible(finding.code),
      reason: shown(finding.reason),
      span: finding.span && moved(finding.span),
    });
  }
  return {
    facets,
    place: shown(place),
    command,
    code: visible(code),
    reason: visible(reason),
    suggestion: verdict.suggestion ? shown(verdict.suggestion) : undefined,
    before: before && before.verdict !== verdict.verdict ? { ...before, code: shown(before.code) } : undefined,
    findings: [...findings.values()],
  };
}
