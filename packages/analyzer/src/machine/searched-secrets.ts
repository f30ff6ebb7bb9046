// A search shows a secret only if it would print a line of a secret file.
import type { Target } from '@shellgate/protocol';
import { isSecretName, type Secret } from '@shellgate/text';
import type { SearchQuery } from '../claims.ts';
import { patternMatcher } from '../languages/search-pattern.ts';
import { fixedFolder, matchesName, matchesPath } from '../paths/glob.ts';
import { baseName, isWithin, join, parentOf, relativeTo } from '../paths/path.ts';
import { SETTINGS_IN_HOME, secretsHeld } from '../paths/settings-files.ts';
import { literal } from '../words/word.ts';
import type { CallSite } from './trace.ts';

const SECRET_TERM = /api[-_ ]?key|secret|passw(or)?d|token|credential|private[-_ .]?key|_key|_pat\b/i;
const EVERY_LINE = /^(\^|\$|=|\.[*+]?|)$/;
const SETTING = /^[\s{"'-]*(?:export )?([\w.-]+)["']?\s*[=:](.*)$/;
/** Words, or a choice of them. Such a pattern cannot reach from a name into its value. */
const ONLY_WORDS = /^[\w-]+(\\?\|[\w-]+)*$/;
const MOST_NAMED = 8;

/**
 * How a search comes upon a secret.
 * - `line`: it would print the secret's line, whatever the secret is.
 * - `value`: it matches the secret itself, so that even its verdict tells something of it.
 */
export type SecretHit = 'line' | 'value';

export interface SearchedSecret {
  readonly path: string;
  readonly hit: SecretHit;
}

/** For files that cannot be read: whether it looks for a word such as "password", or for every line. */
export function aimsAtSecrets(query: SearchQuery | undefined): boolean {
  return (query?.patterns ?? []).some(
    ({ text }) => (SECRET_TERM.test(text) || EVERY_LINE.test(text)) && !(query?.onlyCounts && ONLY_WORDS.test(text)),
  );
}

/** The secret files among many of which a search would print a line, or nothing if Facts cannot tell. */
export function secretsSearched(
  target: Target,
  query: SearchQuery,
  isByName: (path: string) => boolean,
  callSite: CallSite,
): SearchedSecret[] | undefined {
  const searched = query.onlyTracked ? { ...target, path: callSite.cwd } : target;
  const root = fixedFolder(searched.path);
  return secretFilesIn(searched, callSite)
    ?.filter((path) => !isPassedOver(relativeTo(path, root), query))
    .flatMap((path) => {
      const hit = secretHit(path, query, isByName(path), callSite);
      return hit && !(query.skipsIgnored && isIgnored(path, root, callSite)) ? { path, hit } : [];
    })
    .filter(({ path }) => !query.onlyTracked || callSite.trace.facts.repository(path)?.tracked.includes(path))
    .slice(0, MOST_NAMED);
}

/** The secret files and settings files that a tree or a pattern takes in. */
export function secretFilesIn(target: Target, { trace, on }: CallSite): string[] | undefined {
  if (on !== undefined || target.match === 'unknown') return [];
  const isDeep = target.recursive || /\*\*|[*?].*\//.test(target.path);
  const files = trace.facts.secretFiles(fixedFolder(target.path), isDeep, trace.knowledge.isSecret);
  trace.spend((files?.length ?? 0) / 64);
  const { home, workspace } = trace.context;
  const isInWorkspace = workspace !== undefined && isWithin(target.path, workspace);
  const inHome = (isInWorkspace ? [] : SETTINGS_IN_HOME.map((name) => join(home, name))).filter(
    (path) => reaches(target, path) && trace.facts.readSettings(path) !== undefined,
  );
  const reached = files?.filter((path) => reaches(target, path));
  return inHome.length > 0 ? [...inHome, ...(reached ?? [])] : reached;
}

/** Whether it would print a line with a secret in it, and not just `PORT=3000`. */
export function secretHit(
  path: string,
  query: SearchQuery,
  isByName: boolean,
  callSite: CallSite,
  known?: readonly Secret[],
): SecretHit | undefined {
  const text = callSite.trace.facts.readSettings(path);
  if (text === undefined) return isByName && aimsAtSecrets(query) ? 'line' : undefined;
  const lines = text.split(/\r?\n/).filter((line) => line !== '');
  const values = (known ?? secretsHeld(path, text, isByName)).flatMap(({ value }) => value.split(/\r?\n|\\n/));
  callSite.trace.spend((lines.length * (query.patterns.length + values.length / 16)) / 256);
  const secret = lines.filter(
    (line) => (isByName && !isOrdinary(line)) || values.some((value) => value && line.includes(value)),
  );
  if (secret.length === 0) return undefined;
  const syntaxes = query.syntax ? [query.syntax] : (['basic', 'extended'] as const);
  const patterns = query.patterns.map(literal);
  const tests = patterns.flatMap((pattern) => {
    if (pattern === undefined) return () => true;
    return syntaxes.map((syntax) => patternMatcher(pattern, syntax, query.ignoreCase ?? true));
  });
  const matches = (line: string): boolean => tests.some((test) => test(line));
  if (query.onlyCounts && patterns.every((pattern) => ONLY_WORDS.test(pattern ?? '')))
    return values.some(matches) ? 'value' : undefined;
  const withoutValues = (line: string): string => values.reduce((rest, value) => rest.replaceAll(value, ''), line);
  if (query.inverts || (query.showsContext ? lines : secret).map(withoutValues).some(matches)) return 'line';
  return secret.some(matches) ? 'value' : undefined;
}

/** A comment, a heading, or a setting whose name is no secret's. */
function isOrdinary(line: string): boolean {
  const [, name, value] = SETTING.exec(line) ?? [];
  return name === undefined ? /^\s*[#;[]|^\W*$/.test(line) : !isSecretName(name) || !/\w/.test(value ?? '');
}

function reaches({ path: wanted, match, recursive }: Target, path: string): boolean {
  if (match === 'exact') return isWithin(path, wanted);
  for (let reached = path; reached !== parentOf(reached); reached = parentOf(reached)) {
    // As in a shell, only `**` finds hidden names.
    const isHidden = baseName(reached).startsWith('.') && !baseName(wanted).startsWith('.') && !wanted.includes('**');
    if (!isHidden && matchesPath(wanted, reached)) return true;
    if (!recursive) break;
  }
  return false;
}

function isPassedOver(relative: string, { skipsHidden, skippedFiles = [], skippedFolders = [] }: SearchQuery): boolean {
  const folders = relative.split('/');
  if (skipsHidden && folders.some((name) => name.startsWith('.'))) return true;
  const name = folders.pop() ?? '';
  return (
    skippedFiles.some((pattern) => matchesName(pattern, name)) ||
    skippedFolders.some((pattern) => folders.some((folder) => matchesName(pattern, folder)))
  );
}

/** A folder that the search names is searched even if git ignores it. */
function isIgnored(path: string, root: string, { trace }: CallSite): boolean {
  const ignored = trace.facts.repository(path)?.ignored ?? [];
  return ignored.some(
    (entry) => entry === path || (path.startsWith(entry) && entry.endsWith('/') && !`${root}/`.startsWith(entry)),
  );
}
