import { destinationVariables } from '@shellgate/analyzer';
import type { Effect, RecordedDestination } from '@shellgate/protocol';
import { destinationInWords } from '@shellgate/protocol/plain';
import { digest } from '../support/digest.ts';
import type { Evaluation } from './port.ts';

/** The runner gives a tool its own variables, and these only where `passVariables` names them. */
const NOT_GIVEN = /^(DATABASE_URL|XDG_CONFIG_HOME|GIT_\w+)$/;

/** The variables by which tools choose a destination: in the user's own shell, and where the gate runs the command. */
export function variablesInForce(
  environment: Readonly<Record<string, string | undefined>>,
  passVariables: readonly string[],
): Record<'inShell' | 'inRunner', Record<string, string>> {
  const inShell = destinationVariables(environment);
  const given = Object.entries(inShell).filter(([name]) => !NOT_GIVEN.test(name) || passVariables.includes(name));
  return { inShell, inRunner: Object.fromEntries(given) };
}

/** Where each part lands, without repeats. */
export function destinationsOf({ parts }: Pick<Evaluation, 'parts'>): RecordedDestination[] | undefined {
  let found: Map<string, RecordedDestination> | undefined;
  for (const { program, subcommand, effects } of parts) {
    for (const { destination } of effects) {
      if (!destination) continue;
      const recorded = { program: `${program} ${subcommand}`.trim(), ...destination };
      found ??= new Map();
      found.set(JSON.stringify(recorded), recorded);
    }
  }
  return found && [...found.values()];
}

/** What an approval is bound to: each destination in its order, and each commit that would be pushed. */
export interface BoundDestinations {
  readonly places: readonly string[];
  readonly commits: string;
}

export function boundDestinations({ verdict: { effects } }: Evaluation): BoundDestinations | undefined {
  const aimed = effects.filter(({ destination }) => destination);
  if (aimed.length === 0) return undefined;
  return {
    places: aimed.map(({ destination }) => digest(destination)),
    commits: digest(aimed.map((effect) => effect.kind === 'remote' && effect.commits?.tip)),
  };
}

/** Completes "It did not run, because …". */
export function changeOfDestination(bound: BoundDestinations | undefined, fresh: Evaluation): string | undefined {
  if (!bound) return undefined;
  const now = fresh.verdict.effects.flatMap(({ destination }) => destination ?? []);
  const moved = now.find((destination, index) => digest(destination) !== bound.places[index]);
  if (moved)
    return `where it lands has changed since it was judged: it would now reach ${destinationInWords(moved)}${moved.address ? `, at ${moved.address}` : ''}`;
  const isSame = now.length === 0 || boundDestinations(fresh)?.commits === bound.commits;
  return isSame ? undefined : 'it would now push other commits than were shown';
}

/** A grant to push to a branch also covers later commits. */
export function withoutCommits(effect: Effect): Effect {
  if (effect.kind !== 'remote' || !('commits' in effect)) return effect;
  const { commits: _, ...rest } = effect;
  return rest;
}

/** For comparing effects whose destinations are compared on their own. */
export function withoutDestination(effect: Effect): Effect {
  const { destination: _, ...rest } = withoutCommits(effect);
  return rest;
}
