import type { Part } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import type { Evaluation } from '../evaluation/port.ts';
import { digest } from '../support/digest.ts';
import { type Concern, concernsOf, hasTarget, partsAt } from './concerns.ts';
import { repeats } from './same-effect.ts';

/** What a rejection forbids: effects on targets and, where those are not known, programs with their arguments. */
export interface RefusalScope {
  readonly effects: readonly Effect[];
  readonly invocations: readonly string[];
  readonly command: string;
}

/** Comparing is quadratic, so a huge command is remembered by its first effects and its text. */
const MAX_EFFECTS = 500;

export function refusalScopeOf(evaluation: Evaluation): RefusalScope {
  const { parts, context } = evaluation;
  const concerns = concernsOf(evaluation);
  const vague = concerns.filter(({ effect }) => !hasTarget(effect)).slice(0, MAX_EFFECTS);
  // With no finding to point at, it was the model that objected, to the whole command.
  const suspects = new Set(concerns.length > 0 ? vague.flatMap(({ finding }) => partsAt(finding, parts)) : parts);
  const effects = [
    ...concerns.flatMap(({ effect }) => (hasTarget(effect) ? effect : [])),
    ...[...suspects].flatMap((part) => part.effects.filter(isChange)),
    ...concerns.flatMap((concern) => deletesOfLoss(concern, context.workspace ?? context.cwd)),
  ];
  return {
    effects: effects.slice(0, MAX_EFFECTS),
    invocations: [...suspects].filter((part) => part.program && !isPlumbing(part)).map(invocationOf),
    command: commandOf(evaluation),
  };
}

export function fallsWithin(scope: RefusalScope, evaluation: Evaluation): boolean {
  const { verdict, parts } = evaluation;
  return (
    scope.effects.some((refused) => verdict.effects.some((effect) => repeats(refused, effect))) ||
    (scope.invocations.length > 0 && parts.some((part) => scope.invocations.includes(invocationOf(part)))) ||
    scope.command === commandOf(evaluation)
  );
}

/** Deleting by name the files that git would have discarded loses the same work. */
function deletesOfLoss({ finding: { loss }, effect }: Concern, repository: string): Effect[] {
  if (!loss || effect?.kind !== 'discard') return [];
  return [...loss.modified, ...loss.untracked].map((file) => ({
    kind: 'delete',
    path: `${repository}/${file}`,
    match: 'exact',
    recursive: true,
  }));
}

function isChange(effect: Effect): boolean {
  return effect.kind !== 'read' && effect.kind !== 'run' && hasTarget(effect);
}

/** Such as `echo` or `head` beside the part at fault. */
function isPlumbing({ effects }: Part): boolean {
  return effects.every(({ kind }) => kind === 'read');
}

/** Quoting, spacing, the program's folder and the order of arguments make no difference. */
function invocationOf({ program, subcommand, args }: Part): string {
  return digest(program, subcommand, args.toSorted());
}

function commandOf({ commandText, context }: Evaluation): string {
  return digest(commandText, context.cwd);
}
