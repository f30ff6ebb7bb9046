import type { Target } from '@shellgate/protocol';
import type { FileClaim } from '../claims.ts';
import { expandGlob, fixedFolder, knownMatches, type Match } from '../paths/glob.ts';
import { baseName, isWithin, join, relativeTo } from '../paths/path.ts';
import { holdsHomeSecrets, type SecretKind, secretKind } from '../paths/secrets.ts';
import { holdsSecret, looksLikeSettings, secretsInLookAlike, settingsKind } from '../paths/settings-files.ts';
import { isOnlyTracked } from '../words/word.ts';
import { aimsAtSecrets, type SearchedSecret, secretFilesIn, secretHit, secretsSearched } from './searched-secrets.ts';
import type { CallSite } from './trace.ts';

export interface SecretsReached {
  /** What the target itself is, or takes in. */
  readonly kind?: SecretKind;
  /** The secret files in which a search of many would match. */
  readonly found?: readonly SearchedSecret[];
}

/** These hold a token so often that they count wherever they are, unless Facts show that they hold none. */
const USUALLY_SECRET = /(\/\.npmrc|\/\.envrc|\.tfvars)$/;
const MOST_LOOK_ALIKES = 64;
const NONE: SecretsReached = {};
const CREDENTIALS: SecretsReached = { kind: 'credentials' };

export function secretAt(path: string, callSite: CallSite): SecretKind | undefined {
  return kindByName(path, callSite) ?? (settingsHoldSecret(path, callSite) ? 'credentials' : undefined);
}

function kindByName(path: string, { trace }: CallSite): SecretKind | undefined {
  return secretKind(path, trace.context.home) ?? (trace.knowledge.isSecret?.(path) ? 'credentials' : undefined);
}

function settingsHoldSecret(path: string, { trace: { facts, context }, on }: CallSite): boolean {
  const kind = settingsKind(path);
  if (kind === undefined || facts.typeOf(path) === 'missing') return false;
  const text = on === undefined ? facts.readSettings(path) : undefined;
  if (text !== undefined) return holdsSecret(path, text);
  // An agent's settings in a project are shared, and so seldom hold a key. Those in a home folder often do.
  return USUALLY_SECRET.test(path) || (kind === 'credentials' && !isWithin(path, context.workspace ?? context.cwd));
}

/** Which secrets a claim about a file, or about many at once, would show, copy or change. */
export function secretsReached(
  target: Target,
  claim: FileClaim,
  matches: Match[] | undefined,
  callSite: CallSite,
): SecretsReached {
  const { action } = claim;
  const kind = kindByName(target.path, callSite);
  if (kind) return { kind };
  if (action.kind !== 'read')
    return USUALLY_SECRET.test(target.path) && settingsHoldSecret(target.path, callSite) ? CREDENTIALS : NONE;
  if (action.access !== 'use' && showsLookAlike(target, claim, matches, callSite)) return CREDENTIALS;
  if (action.access === 'search') return searched(target, claim, matches, callSite);
  const isMany = target.match === 'glob' || claim.recursive === true;
  const isSecret =
    settingsHoldSecret(target.path, callSite) ||
    (isMany && action.access === 'content' && target.match !== 'unknown' && holdsAny(target, claim, matches, callSite));
  return isSecret ? CREDENTIALS : NONE;
}

/** A file that is named or matched, and looks like settings, is a secret if it holds one. */
function showsLookAlike(
  target: Target,
  { query, recursive }: FileClaim,
  matches: Match[] | undefined,
  callSite: CallSite,
): boolean {
  // The project's own programs load their settings all the time.
  if (
    callSite.on !== undefined ||
    (recursive && !query && callSite.trace.facts.typeOf(target.path) !== 'file') ||
    (callSite.skimmed && callSite.language !== 'sh' && callSite.language !== 'bash')
  )
    return false;
  const { facts, context } = callSite.trace;
  const named =
    target.match === 'exact' ? [target.path] : (matches?.map(({ path }) => path) ?? knownMatches(target.path, facts));
  // No folder is walked for these, but git knows the ignored ones.
  const isHunt =
    recursive &&
    aimsAtSecrets(query) &&
    !query?.skipsIgnored &&
    !query?.onlyTracked &&
    facts.typeOf(target.path) === 'directory';
  const ignored = (isHunt && facts.repository(target.path)?.ignored) || [];
  const paths = [...named, ...ignored.filter((path) => isWithin(path, target.path))];
  const root = context.workspace ?? context.cwd;
  const nameOf = (path: string): string => (isWithin(path, root) ? `/${relativeTo(path, root)}` : path);
  return paths
    .filter((path) => looksLikeSettings(nameOf(path)) && settingsKind(path) === undefined)
    .slice(0, MOST_LOOK_ALIKES)
    .some((path) => {
      const secrets = secretsInLookAlike(path, facts.readSettings(path) ?? '');
      return secrets.length > 0 && (!query || secretHit(path, query, false, callSite, secrets));
    });
}

function searched(target: Target, claim: FileClaim, matches: Match[] | undefined, callSite: CallSite): SecretsReached {
  const { query } = claim;
  const { facts } = callSite.trace;
  if (settingsKind(target.path) !== undefined && target.match === 'exact') {
    const isReadable = callSite.on === undefined && facts.readSettings(target.path) !== undefined;
    if (query && isReadable) return secretHit(target.path, query, false, callSite) ? CREDENTIALS : NONE;
    const isAimed = settingsKind(target.path) === 'start-up' && aimsAtSecrets(query);
    return isAimed || ((query || !isReadable) && settingsHoldSecret(target.path, callSite)) ? CREDENTIALS : NONE;
  }
  if (!query || (target.match !== 'glob' && !claim.recursive)) return NONE;
  const found = secretsSearched(target, query, (path) => kindByName(path, callSite) !== undefined, callSite);
  if (found?.length) return { found };
  if (!aimsAtSecrets(query) || query.skipsHidden) return NONE;
  const isUnknown = found === undefined && matches === undefined;
  return takesInHomeSecrets(target, callSite) || (isUnknown && takesInHomeSettings(target, callSite))
    ? CREDENTIALS
    : NONE;
}

function holdsAny(target: Target, claim: FileClaim, matches: Match[] | undefined, callSite: CallSite): boolean {
  if (takesInHomeSecrets(target, callSite)) return true;
  if (isOnlyTracked(claim.path.text) && !claim.recursive) return false;
  const files = target.match === 'glob' ? matches : filesBelow(target, callSite);
  if (files) return files.some(({ path }) => secretAt(path, callSite));
  if (secretFilesIn(target, callSite)?.some((path) => secretAt(path, callSite))) return true;
  // With no Facts, printing every file of the workspace is taken to print its `.env`.
  const everything = target.path.includes('**') && /^\*+$/.test(baseName(target.path));
  return everything && fixedFolder(target.path) === callSite.trace.context.workspace;
}

function takesInHomeSecrets({ path, match, recursive }: Target, { trace }: CallSite): boolean {
  const reachesHidden = match === 'glob' ? path.includes('**') && /^\*+$/.test(baseName(path)) : recursive;
  return reachesHidden === true && holdsHomeSecrets(fixedFolder(path), trace.context.home);
}

/** A pattern such as `~/.z*` or `~/.*rc`. */
function takesInHomeSettings({ path, match }: Target, { trace }: CallSite): boolean {
  return match === 'glob' && path.startsWith(join(trace.context.home, '.'));
}

function filesBelow({ path, recursive }: Target, { trace, on }: CallSite): Match[] | undefined {
  return recursive && on === undefined ? expandGlob(join(path, '**'), trace.facts) : undefined;
}
