import type { ExecuteRequest } from '@shellgate/protocol';
import { effectInWords } from '../card/effects.ts';
import { withoutCommits } from '../evaluation/destinations.ts';
import type { Evaluation } from '../evaluation/port.ts';
import { digest } from '../support/digest.ts';
import { type Concern, concernsOf, filesLost, hasTarget } from './concerns.ts';

/** One thing that a person can allow. `words` may hold secrets. */
export interface Permit {
  readonly key: string;
  readonly words: string;
  /** The files that it would lose. A grant covers these and no others. */
  readonly lost?: readonly string[];
}

const FILES_NAMED = 5;

/**
 * What must be granted for a YELLOW command to run unasked: each effect with its target or, where the effects do not
 * tell the whole story, this very command.
 */
export function permitsFor(evaluation: Evaluation, { command, stdin, env, needs }: ExecuteRequest): Permit[] {
  const { verdict, context, scripts, commandText } = evaluation;
  const concerns = concernsOf(evaluation);
  const targeted = concerns.flatMap((concern) => {
    const { finding } = concern;
    const effect = concern.effect && withoutCommits(concern.effect);
    if (!hasTarget(effect) || isUnlistedLoss(concern)) return [];
    // A destination that is not resolved may be another one each time.
    if (effect.destination && effect.destination.name === undefined) return [];
    // `origin main` means something else in another repository.
    const place = 'path' in effect ? undefined : context.cwd;
    const key = digest(finding.code, Object.entries(effect).sort(), place);
    const { verb, object } = effectInWords(effect);
    return permit(key, `${verb} ${object}${place ? `, from ${place}` : ''}`, [concern]);
  });
  // A model's doubt is about the whole command, and names no effect.
  const wasReviewed = evaluation.cacheKey !== undefined;
  const effectsTellAll = concerns.length > 0 && targeted.length === concerns.length && !verdict.unseenCode;
  if (effectsTellAll && !wasReviewed) return distinct(targeted);
  // A loss that can no longer be listed may be any size, so it makes another key.
  const listed = concerns.flatMap(({ finding }) => (isListed(finding) ? [finding.effect] : []));
  const key = digest(
    command,
    context.cwd,
    context.shell,
    scripts,
    stdin,
    env ?? {},
    needs,
    verdict.effects.map(withoutCommits),
    ...listed,
  );
  return [permit(key, `Runs exactly this command, from ${context.cwd}: ${commandText}`, concerns)];
}

/** Such an effect names only the repository: it is the same whichever branch, stash or commits would go. */
function isUnlistedLoss({ finding, effect }: Concern): boolean {
  return (effect?.kind === 'discard' || finding.loss !== undefined) && !isListed(finding);
}

function isListed({ loss }: Concern['finding']): boolean {
  return loss !== undefined && !loss.provisional;
}

function permit(key: string, words: string, concerns: readonly Concern[]): Permit {
  const lost = [...new Set(concerns.flatMap(({ finding }) => filesLost(finding)))];
  if (lost.length === 0) return { key, words };
  const more = lost.length > FILES_NAMED ? ` and ${lost.length - FILES_NAMED} more` : '';
  return { key, words: `${words}, losing only ${lost.slice(0, FILES_NAMED).join(', ')}${more}`, lost };
}

function distinct(permits: readonly Permit[]): Permit[] {
  return [...new Map(permits.map((permit) => [permit.key, permit])).values()];
}
