import type { Target } from '@shellgate/protocol';
import type { FileClaim } from '../claims.ts';
import { expandGlob, fixedFolder, type Match } from '../paths/glob.ts';
import { baseName, isWithin, join } from '../paths/path.ts';
import { holdsHomeSecrets, type SecretKind, secretKind } from '../paths/secrets.ts';
import { isOnlyTracked } from '../words/word.ts';
import type { Site } from './trace.ts';

const SECRET_TERM = /api[-_ ]?key|secret|passw(or)?d|token|credential|private[-_ .]?key|_key/gi;

/** A project's settings files that hold a token in some projects and not in others. */
const SOMETIMES_SECRET = /(\/\.npmrc|\/\.envrc|\.tfvars|\/\.git\/(.+\/)?config(\.worktree)?)$/;
const SETS_A_SECRET = /(token|secret|passw(or)?d|_key|_auth)\w{0,40}["']? ?= ?["']?[^\s"'$]/i;
const GIT_SETTINGS = /\/config(\.worktree)?$/;
/** In a URL, a password or a token in the place of the user's name. Or a header that signs requests in. */
const GIT_CREDENTIAL =
  /:\/\/([^\s/@:]*:[^\s/@$][^\s/@]*|(gh[pousr]_|github_pat_|glpat-)[\w.-]+:?|(?=[a-z]*\d)\w{32,}:?)@|extraheader\s*=\s*"?[\w-]*(authorization|token|key):/i;

export function secretAt(path: string, { trace }: Site): SecretKind | undefined {
  const kind = secretKind(path, trace.context.home);
  if (kind || trace.knowledge.isSecret(path)) return kind ?? 'credentials';
  if (!SOMETIMES_SECRET.test(path) || trace.facts.typeOf(path) === 'missing') return undefined;
  const content = trace.facts.readText(path);
  // Few repositories keep a credential in their settings, so those that cannot be read are taken to keep none.
  if (GIT_SETTINGS.test(path))
    return content && (GIT_CREDENTIAL.test(content) || SETS_A_SECRET.test(content)) ? 'credentials' : undefined;
  return content === undefined || SETS_A_SECRET.test(content) ? 'credentials' : undefined;
}

/** Whether reading many files at once would show or copy a secret. */
export function secretAmong(
  target: Target,
  claim: FileClaim,
  matches: Match[] | undefined,
  site: Site,
): SecretKind | undefined {
  if (claim.action.kind !== 'read' || target.match === 'unknown') return undefined;
  if (claim.action.access === 'search') return searchAimsAtSecret(target, claim, site) ? 'credentials' : undefined;
  if (claim.action.access !== 'content') return undefined;
  if (takesInHomeSecrets(target, site)) return 'credentials';
  if (isOnlyTracked(claim.path.text) && !claim.recursive) return undefined;
  const files = target.match === 'glob' ? matches : filesBelow(target, site);
  if (files) return files.some(({ path }) => secretAt(path, site)) ? 'credentials' : undefined;
  // With no Facts, printing every file of the workspace is taken to print its `.env`.
  const everything = target.path.includes('**') && /^\*+$/.test(baseName(target.path));
  return everything && fixedFolder(target.path) === site.trace.context.workspace ? 'credentials' : undefined;
}

function takesInHomeSecrets({ path, match, recursive }: Target, { trace }: Site): boolean {
  const reachesHidden = match === 'glob' ? path.includes('**') && /^\*+$/.test(baseName(path)) : recursive;
  return reachesHidden === true && holdsHomeSecrets(fixedFolder(path), trace.context.home);
}

function filesBelow({ path, recursive }: Target, { trace, on }: Site): Match[] | undefined {
  return recursive && on === undefined ? expandGlob(join(path, '**'), trace.facts) : undefined;
}

/** Looking for a word such as "password", or for every line, does where a secret in the tree would match. */
function searchAimsAtSecret(target: Target, { patterns = [] }: FileClaim, site: Site): boolean {
  const sought = patterns.map(({ text }) => text).join('\n');
  const terms = sought.match(SECRET_TERM)?.map((term) => term.toLowerCase());
  const printsEveryLine = patterns.some(({ text }) => /^(\^|\$|=|\.[*+]?|)$/.test(text));
  if (!terms && !printsEveryLine) return false;
  if (takesInHomeSecrets(target, site)) return true;
  const { context, facts } = site.trace;
  if (context.workspace === undefined || !isWithin(target.path, context.workspace)) return false;
  const files = target.match === 'glob' ? expandGlob(target.path, facts) : filesBelow(target, site);
  return (files ?? []).some(({ path }) => {
    const content = secretAt(path, site) && facts.readText(path)?.toLowerCase();
    return content !== undefined && (terms?.some((term) => content.includes(term)) ?? true);
  });
}
