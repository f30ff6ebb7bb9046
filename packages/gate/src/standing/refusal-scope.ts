import { join, normalize, type Part } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import type { Evaluation } from '../evaluation/port.ts';
import { digest } from '../support/digest.ts';
import { concernsOf, hasTarget, partsAt } from './concerns.ts';
import { repeats } from './same-effect.ts';

/** What a rejection forbids: effects on targets and, where those are not known, programs with their arguments. */
export interface RefusalScope {
  readonly effects: readonly Effect[];
  /** Files whose edits git would have discarded. */
  readonly edited: readonly string[];
  readonly invocations: readonly string[];
  readonly command: string;
}

/** Comparing is quadratic, so a huge command is remembered by its first effects and its text. */
const MAX_EFFECTS = 500;
const SHOWS_OLD_CONTENT = ['show', 'cat-file'];

export function refusalScopeOf(evaluation: Evaluation): RefusalScope {
  const { parts, context } = evaluation;
  const concerns = concernsOf(evaluation);
  const vague = concerns.filter(({ effect }) => !hasTarget(effect)).slice(0, MAX_EFFECTS);
  // With no finding to point at, it was the model that objected, to the whole command.
  const suspects = new Set(concerns.length > 0 ? vague.flatMap(({ finding }) => partsAt(finding, parts)) : parts);
  const discarded = (which: 'modified' | 'untracked') =>
    concerns
      .flatMap(({ finding, effect }) => (effect?.kind === 'discard' ? (finding.loss?.[which] ?? []) : []))
      .slice(0, MAX_EFFECTS)
      .map((file) => normalize(join(context.workspace ?? context.cwd, file)));
  const edited = discarded('modified');
  const effects = [
    ...concerns.flatMap(({ effect }) => (hasTarget(effect) ? effect : [])),
    ...[...suspects].flatMap((part) => part.effects.filter(isChange)),
    // Deleting by name the files that git would have discarded loses the same work.
    ...[...edited, ...discarded('untracked')].map(
      (path) => ({ kind: 'delete', path, match: 'exact', recursive: true }) as const,
    ),
  ];
  return {
    effects: effects.slice(0, MAX_EFFECTS),
    edited,
    invocations: [...suspects].filter((part) => part.program && !isPlumbing(part)).map(invocationOf),
    command: commandOf(evaluation),
  };
}

export function fallsWithin(scope: RefusalScope, evaluation: Evaluation): boolean {
  const { verdict, parts } = evaluation;
  return (
    scope.effects.some((refused) => verdict.effects.some((effect) => repeats(refused, effect))) ||
    (scope.invocations.length > 0 && parts.some((part) => scope.invocations.includes(invocationOf(part)))) ||
    revertsByHand(scope, evaluation) ||
    scope.command === commandOf(evaluation)
  );
}

/** As `git show HEAD:a.js > a.js` does. Any other write to those files is ordinary editing. */
function revertsByHand({ edited }: RefusalScope, { verdict, parts }: Evaluation): boolean {
  return (
    parts.some(({ program, subcommand }) => program === 'git' && SHOWS_OLD_CONTENT.includes(subcommand)) &&
    verdict.effects.some((effect) => effect.kind === 'write' && edited.includes(effect.path))
  );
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
