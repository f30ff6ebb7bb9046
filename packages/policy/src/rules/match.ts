import {
  baseName,
  fixedFolder,
  join,
  matchesName,
  matchesPath,
  normalize,
  overlaps,
  type Part,
} from '@shellgate/analyzer';
import type { Effect, Finding, Rule, Target } from '@shellgate/protocol';

interface PathRoots {
  readonly workspace?: string;
  readonly home: string;
}

// A rule that stops a command applies wherever it might. A rule that allows one applies only where it certainly does.

export function matchesPart(rule: Rule, { program, subcommand, args }: Part): boolean {
  const loosely = rule.action !== 'allow';
  const names = loosely ? [program, baseName(program)].map((name) => name.toLowerCase()) : [program];
  if (
    rule.program &&
    !rule.program.some((pattern) => names.some((name) => matchesName(loosely ? pattern.toLowerCase() : pattern, name)))
  )
    return false;
  if (rule.argument && !rule.argument.some((pattern) => args.some((word) => matchesArgument(pattern, word, loosely))))
    return false;
  if (!rule.subcommand) return true;
  // A spec may not know the subcommand, so the leading arguments count as well.
  const operands = args.filter((word) => !word.startsWith('-'));
  const starts =
    loosely && subcommand === ''
      ? operands.slice(0, 4).map((_, index) => operands.slice(index))
      : [loosely ? operands : args];
  return rule.subcommand.some((pattern) =>
    [subcommand.split(' '), ...starts].some((words) => startsWith(words, pattern)),
  );
}

function startsWith(words: readonly string[], pattern: string): boolean {
  return pattern
    .trim()
    .split(/\s+/)
    .every((wanted, index) => words[index] !== undefined && matchesName(wanted, words[index]));
}

function matchesArgument(pattern: string, word: string, loosely: boolean): boolean {
  if (matchesName(pattern, word)) return true;
  if (!loosely) return false;
  const isInBundle = /^-[A-Za-z]$/.test(pattern) && /^-[A-Za-z]+$/.test(word) && word.includes(pattern.charAt(1));
  return isInBundle || word.split('=').some((half) => matchesName(pattern, half));
}

export function concernsEffects(rule: Rule): boolean {
  return Boolean(rule.path ?? rule.host ?? rule.effect ?? rule.code);
}

export function matchesFinding(rule: Rule, finding: Finding, effect: Effect | undefined, place: PathRoots): boolean {
  const extent = rule.action === 'allow' ? 'wholly' : 'partly';
  if (rule.code && !rule.code.some((pattern) => matchesName(pattern, finding.code))) return false;
  if (rule.effect && !(effect && rule.effect.includes(effect.kind))) return false;
  if (
    rule.path &&
    !(effect && 'path' in effect && rule.path.some((pattern) => reachesPath(pattern, effect, place, extent)))
  )
    return false;
  const host = effect?.kind === 'network' ? effect.host : effect?.on;
  return !rule.host || (host !== undefined && rule.host.some((pattern) => matchesHost(pattern.toLowerCase(), host)));
}

function matchesHost(pattern: string, host: string): boolean {
  return (
    matchesName(pattern, host.toLowerCase()) || (host === 'loopback' && /^(localhost|127\.0\.0\.1|::1)$/.test(pattern))
  );
}

/** Whether the target lies, wholly or partly, in what an operator's path names. A bare name matches at any depth. */
export function reachesPath(
  written: string,
  target: Target,
  { workspace, home }: PathRoots,
  extent: 'wholly' | 'partly',
): boolean {
  const slashed = written.replaceAll('\\', '/').replace(/^~(?=\/|$)/, home);
  const isAbsolute = /^(\/|~|[A-Za-z]:)/.test(slashed);
  if (!isAbsolute && workspace === undefined) return false;
  const isBareName = !slashed.includes('/') && slashed !== '.' && extent === 'partly';
  const pattern = normalize(isAbsolute ? slashed : join(workspace ?? '', isBareName ? `**/${slashed}` : slashed));
  const { path, match, recursive } = target;
  if (match === 'unknown') return false;
  const all = join(pattern, '**');
  if (extent === 'wholly')
    return matchesPath(all, path) && (!path.includes('**') || matchesPath(all, fixedFolder(path)));
  if (matchesPath(all, path)) return true;
  // A search of a whole tree is not aimed at a name that may turn up anywhere in it.
  if (path.includes('**') || pattern.includes('**')) return false;
  const reachesItsDepth = recursive === true || path.split('/').length >= pattern.split('/').length;
  return reachesItsDepth && (overlaps(path, pattern) || overlaps(pattern, path));
}
