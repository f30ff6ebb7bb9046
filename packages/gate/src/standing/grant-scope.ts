import type { ExecuteRequest } from '@shellgate/protocol';
import type { Evaluation } from '../evaluation/port.ts';
import { digest } from '../support/digest.ts';
import { concernsOf, hasTarget, inWords } from './concerns.ts';

/** One thing that a person can allow. `words` may hold secrets. */
export interface Permit {
  readonly key: string;
  readonly words: string;
}

/**
 * What must be granted for a YELLOW command to run unasked: each effect with its target or, where the effects do not
 * tell the whole story, this very command.
 */
export function permitsFor(evaluation: Evaluation, { command, stdin, env, needs }: ExecuteRequest): Permit[] {
  const { verdict, context, scripts, commandText } = evaluation;
  const concerns = concernsOf(evaluation);
  const targeted = concerns.flatMap(({ finding, effect }) => {
    if (!hasTarget(effect)) return [];
    // `origin main` means something else in another repository.
    const place = 'path' in effect ? undefined : context.cwd;
    const key = digest(finding.code, Object.entries(effect).sort(), place);
    return { key, words: inWords(effect) + (place ? `, from ${place}` : '') };
  });
  // A model's doubt is about the whole command, and names no effect.
  const wasReviewed = evaluation.cacheKey !== undefined;
  const effectsTellAll = concerns.length > 0 && targeted.length === concerns.length && !verdict.unseenCode;
  if (effectsTellAll && !wasReviewed) return distinct(targeted);
  const key = digest(command, context.cwd, context.shell, scripts, stdin, env ?? {}, needs, verdict.effects);
  return [{ key, words: `exactly this command, from ${context.cwd}: ${commandText}` }];
}

function distinct(permits: readonly Permit[]): Permit[] {
  return [...new Map(permits.map((permit) => [permit.key, permit])).values()];
}
