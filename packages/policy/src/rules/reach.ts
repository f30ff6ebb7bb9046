// The conditions on what a command really reaches, and on who runs it where.
import { baseName, matchesName, type Part, packageNamedBy, type Registry } from '@shellgate/analyzer';
import type { Destination, Effect, Rule } from '@shellgate/protocol';
import { destinationInWords } from '@shellgate/protocol/plain';
import { fetchesNothingElse, usesOwnRegistry } from '../effects/packages.ts';
import { type PolicyContext, quote } from '../effects/policy-context.ts';
import { reachesPath } from './match.ts';

/** One thing that a condition is tried on. */
interface Reached {
  readonly effect: Effect;
  /** All that it is called. Without any, it is not resolved. */
  readonly names: readonly string[];
  /** Names that can stop it, and never allow it. */
  readonly related?: readonly string[];
  readonly words: string;
}

type Condition = 'branch' | 'target' | 'package';

const CONDITIONS: readonly Condition[] = ['branch', 'target', 'package'];
const KEEPS_DATA_HERE = /^(sqlite3?|duckdb|(docker|podman)(-compose)?|nerdctl)$/;
const REGISTRIES: Readonly<Record<string, Registry>> = {
  pip: 'pypi',
  pipx: 'pypi',
  uv: 'pypi',
  cargo: 'crates',
  go: 'go',
};
const IS_FILE = /\.(txt|in|toml|lock|deb|rpm|gem)$/;

export function concernsReach(rule: Rule): boolean {
  return Boolean(rule.branch ?? rule.target ?? rule.package);
}

/** All that a part reaches must match an allow rule. For an ask or a deny, any one of them is enough. */
export function matchesReach(rule: Rule, part: Part, policyContext: PolicyContext): boolean {
  return CONDITIONS.every((condition) => {
    const patterns = rule[condition];
    if (!patterns) return true;
    const reached = reachedBy(condition, rule, part, policyContext);
    const isMatch = (each: Reached): boolean => matches(patterns, each, rule);
    return rule.action === 'allow' ? reached.length > 0 && reached.every(isMatch) : reached.some(isMatch);
  });
}

/**
 * Whether the conditions hold for this effect of a part that they match. An allow rule lifts only what happens there:
 * allowing a cluster does not allow reading a secret on the way to it.
 */
export function matchesReachOf(
  effect: Effect | undefined,
  rule: Rule,
  part: Part,
  policyContext: PolicyContext,
): boolean {
  return CONDITIONS.every((condition) => {
    const patterns = rule[condition];
    if (!patterns) return true;
    const own = reachedBy(condition, rule, part, policyContext).filter((each) => each.effect === effect);
    return own.length > 0 ? own.some((each) => matches(patterns, each, rule)) : rule.action !== 'allow';
  });
}

/** What made a rule match, for its reason. */
export function whatMatched(rule: Rule, part: Part, policyContext: PolicyContext): Reached | undefined {
  const condition = CONDITIONS.find((each) => rule[each]);
  return (
    condition &&
    reachedBy(condition, rule, part, policyContext).find((each) => matches(rule[condition] ?? [], each, rule))
  );
}

export function matchesCaller({ caller: patterns }: Rule, caller = ''): boolean {
  return !patterns || selects(patterns, (pattern) => matchesName(pattern, caller));
}

/** Git, a build or an install that is sent to another folder counts as working there too. */
export function matchesWorkspace(
  { workspace: patterns, action }: Rule,
  { effects }: Part,
  { context }: PolicyContext,
): boolean {
  if (!patterns) return true;
  const own = context.workspace ?? context.cwd;
  const places = effects.flatMap((effect) => {
    const isWork =
      effect.kind === 'write' ? effect.change === 'repository' : /^(run|install|discard)$/.test(effect.kind);
    return isWork && 'path' in effect && !reachesPath(own, effect, context, 'wholly') ? effect : [];
  });
  const isIn = ({ path, match }: { path: string; match: string }): boolean =>
    match === 'unknown'
      ? action !== 'allow'
      : selects(patterns, (pattern) =>
          /[\\/~]/.test(pattern)
            ? reachesPath(pattern, { path, match: 'exact' }, { home: context.home }, 'wholly')
            : matchesName(pattern, baseName(path)),
        );
  const all = [{ path: own, match: 'exact' }, ...places];
  return action === 'allow' ? all.every(isIn) : all.some(isIn);
}

/** A pattern that starts with `!` takes out what it matches. With only such patterns, all else is in. */
function selects(patterns: readonly string[], isIn: (pattern: string) => boolean, isOut = isIn): boolean {
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!'));
  const isTakenOut = patterns.some((pattern) => pattern.startsWith('!') && isOut(pattern.slice(1)));
  return !isTakenOut && (wanted.length === 0 || wanted.some((pattern) => isIn(pattern)));
}

/** What is not resolved may be anything. Letter case can never get a command past a rule that stops it. */
function matches(patterns: readonly string[], { names, related = [] }: Reached, { action }: Rule): boolean {
  if (names.length === 0) return action !== 'allow';
  const exactly = (pattern: string): boolean => names.some((name) => matchesName(pattern, name));
  const loosely = (pattern: string): boolean =>
    [...names, ...related].some((name) => matchesName(pattern.toLowerCase(), name.toLowerCase()));
  return action === 'allow' ? selects(patterns, exactly, loosely) : selects(patterns, loosely, exactly);
}

const reachedByPart = new WeakMap<Part, Record<string, Reached[]>>();

function reachedBy(condition: Condition, { action }: Rule, part: Part, policyContext: PolicyContext): Reached[] {
  const known = reachedByPart.get(part) ?? {};
  reachedByPart.set(part, known);
  const key = `${condition} ${action === 'allow'}`;
  known[key] ??= part.effects.flatMap((effect) =>
    condition === 'package'
      ? packagesOf(effect, part, policyContext, action === 'allow')
      : placeOf(effect, condition, part),
  );
  return known[key];
}

function placeOf(effect: Effect, condition: Condition, { program, skimmed }: Part): Reached[] {
  // Any other tool that changes a database finds its server in its own way.
  const isOtherClient = effect.kind === 'data' && !skimmed && !KEEPS_DATA_HERE.test(program);
  const destination: Destination | undefined = effect.destination ?? (isOtherClient ? { kind: 'database' } : undefined);
  if (!destination || destination.kind === 'tag' || (destination.kind === 'branch') !== (condition === 'branch'))
    return [];
  const { kind, name, alias, address, profile } = destination;
  const others = kind === 'branch' ? [`refs/heads/${name}`] : [alias, address, address?.replace(/[:/].*/, '')];
  return [
    {
      effect,
      names: name === undefined ? [] : [name, ...others].filter((each) => each !== undefined),
      related: profile === undefined ? [] : [profile],
      words: destinationInWords(destination, quote),
    },
  ];
}

function packagesOf(effect: Effect, part: Part, policyContext: PolicyContext, isToAllow: boolean): Reached[] {
  const isInstall = effect.kind === 'install';
  if (!isInstall && !(effect.kind === 'system' && effect.action === 'packages')) return [];
  const registry = (isInstall && effect.registry) || REGISTRIES[isInstall ? effect.manager : part.program] || 'npm';
  // A name says what is fetched only while it comes from the usual registry.
  const isRedirected =
    part.effects.some((other) => (other.kind === 'network' && !other.service) || other.kind === 'unknown') ||
    (isInstall && !(isToAllow ? fetchesNothingElse : usesOwnRegistry)({ ...effect, registry }, policyContext));
  return (isInstall ? effect.packages : effect.target.split(' ')).map((request) => {
    const name = isRedirected || IS_FILE.test(request) ? undefined : packageNamedBy(registry, request);
    // A registry files `Typing_Extensions` under `typing-extensions`, and people write either.
    const spellings = name === undefined ? [] : [name, request, request.slice(0, name.length)];
    const isFolded = registry === 'pypi' || registry === 'crates';
    return {
      effect,
      names: [...spellings, ...(isFolded && name ? [name.replaceAll('-', '_')] : [])],
      words: `the package ${quote(request)}${name === undefined ? ', whose source cannot be resolved' : ''}`,
    };
  });
}
