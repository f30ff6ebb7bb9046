import {
  type Analysis,
  expandGlob,
  isDatabase,
  isWithin,
  overlaps,
  type Part,
  tempFolderOf,
} from '@shellgate/analyzer';
import type { Effect, EffectOf, Finding, Target } from '@shellgate/protocol';
import type { DecisionInput } from './decide.ts';

/** The findings that say no more than that something would be lost, stopped or run unread. */
const OWNABLE =
  /^(delete\.(bulk|uncommitted)|write\.(bulk|repository)|git\.(discard|clean|drop-\w+|delete-branch|rewrite-history)|data\.\w+|signal\.\w+|network\.local-change|run\.outside)$/;

/** Whether a finding is about nothing but what the command's session made: its files, servers and processes. */
export function concernsOwn(
  { code }: Finding,
  effect: Effect,
  analysis: Analysis,
  decisionInput: DecisionInput,
): boolean {
  if (!OWNABLE.test(code) || effect.on !== undefined) return false;
  // Only Linux's sandbox has a loopback and process ids of its own.
  const isApart = decisionInput.context.os === 'linux';
  switch (effect.kind) {
    case 'signal':
      return isApart && isOwnProcess(effect, analysis, decisionInput);
    case 'network':
      return isApart && isOwnServer(effect, analysis, decisionInput);
    case 'data':
      return usesOwnDatabases(
        analysis.parts.find(({ effects }) => effects.includes(effect)),
        analysis,
        decisionInput,
      );
    case 'run':
      // Where nothing is known, as in a replay, a temp file is taken for the session's: its sandbox has a /tmp of its own.
      return (
        isTemporary(effect, decisionInput) &&
        ((isApart && effect.path === '/tmp') || (decisionInput.facts.isOwn(effect.path) ?? true))
      );
    case 'discard':
      // Git acts on the whole repository, which must be the session's too.
      return isOwnRepository(effect, analysis, decisionInput);
    default:
      if (code === 'write.repository' && 'match' in effect && effect.match !== 'exact') return false;
      return 'path' in effect && isOwnFiles(effect, analysis, decisionInput);
  }
}

function isOwnFiles({ path, match }: Target, { parts }: Analysis, { facts }: DecisionInput): boolean {
  if (match === 'unknown' || match === 'computed') return false;
  const isMovedThere = (effect: Effect): boolean =>
    effect.kind === 'delete' &&
    effect.movedTo !== undefined &&
    (overlaps(path, effect.movedTo) || overlaps(effect.movedTo, path));
  if (parts.some(({ effects }) => effects.some(isMovedThere))) return false;
  const paths = match === 'glob' ? expandGlob(path, facts)?.map((each) => each.path) : [path];
  return paths?.every((each) => facts.isOwn(each)) === true;
}

function isOwnRepository(effect: Target, analysis: Analysis, decisionInput: DecisionInput): boolean {
  const root = isTemporary(effect, decisionInput) ? effect.path : decisionInput.facts.repository(effect.path)?.root;
  // In a linked worktree `.git` is a file, and the branches belong to another repository.
  if (root === undefined || decisionInput.facts.typeOf(`${root}/.git`) !== 'directory') return false;
  return isOwnFiles({ path: root, match: 'exact' }, analysis, decisionInput);
}

function usesOwnDatabases(part: Part | undefined, analysis: Analysis, decisionInput: DecisionInput): boolean {
  const effects = part?.effects ?? [];
  const files = effects
    .filter((effect) => 'path' in effect)
    .filter(({ path, match }) => isDatabase(path) || match === 'unknown');
  const isLocal = !effects.some(({ kind }) => kind === 'network');
  return isLocal && files.length > 0 && files.every((file) => isOwnFiles(file, analysis, decisionInput));
}

/** A signal cannot leave the session's sandbox, so a computed target can only be one of its own. */
function isOwnProcess(
  { by, target }: EffectOf<'signal'>,
  { startsJob, parts }: Analysis,
  { facts }: DecisionInput,
): boolean {
  const processes = facts.running()?.processes ?? [];
  if (/^\d+$/.test(target)) return processes.some(({ pid }) => pid === Number(target));
  const isComputed = by === 'id' || /^an earlier search$|[$`]/.test(target);
  if (isComputed) return startsJob || processes.length > 0;
  const words = target.split(/[^\w-]+/).filter((word) => word !== '' && !word.startsWith('-'));
  const started = startsJob ? parts.filter(({ effects }) => !effects.some(({ kind }) => kind === 'signal')) : [];
  const commands = [
    ...processes.map(({ command }) => command),
    ...started.map(({ program, args }) => [program, ...args].join(' ')),
  ];
  return words.length > 0 && commands.some((command) => words.every((word) => command.includes(word)));
}

/** The sandbox then keeps the host's port shut, so the request reaches the session's server or nothing. */
function isOwnServer(
  { host, port, access }: EffectOf<'network'>,
  { startsJob }: Analysis,
  { facts }: DecisionInput,
): boolean {
  if (access === 'listen') return true;
  return host === 'loopback' && port !== undefined && (startsJob || facts.running()?.ports.includes(port) === true);
}

function isTemporary({ path, match }: Target, { context: { workspace, home } }: DecisionInput): boolean {
  const isElsewhere = [workspace, home].some((folder) => folder !== undefined && isWithin(path, folder));
  return match !== 'unknown' && tempFolderOf(path) !== undefined && !isElsewhere;
}
