import { type Claims, type StageClaim, secret, unknown, use } from '../claims.ts';
import type { Staging } from '../facts.ts';
import { matchesName } from '../paths/glob.ts';
import { baseName, isWithin, parentOf, relativeTo } from '../paths/path.ts';
import { secretKind } from '../paths/secrets.ts';
import { secretsHeld } from '../paths/settings-files.ts';
import { hasMarker, hasUnknown, literal, showMarkers } from '../words/word.ts';
import { locate } from './locate.ts';
import type { CallSite } from './trace.ts';

const MOST_NAMED = 8;
const MOST_STAGINGS = 256;

export function stage({ paths, trackedOnly }: StageClaim, callSite: CallSite): void {
  const { stagings } = callSite.trace;
  const located = paths.map(({ text }) => locate(text, callSite, false));
  const isAnywhere = paths.length === 0 || located.some(hasUnknown) || stagings.length + paths.length > MOST_STAGINGS;
  const added: Staging[] = isAnywhere
    ? [{ trackedOnly }]
    : located.map((path) => ({ path: showMarkers(path), trackedOnly }));
  for (const staging of added)
    if (!stagings.some((each) => each.path === staging.path && each.trackedOnly === trackedOnly))
      stagings.push(staging);
}

/** The secrets that a commit would put into the repository's history. */
export function commitClaims(callSite: CallSite): Claims {
  const { facts, stagings, knowledge } = callSite.trace;
  if (callSite.on !== undefined || hasMarker(callSite.cwd)) return undefined;
  const files = facts.secretsInCommit(
    { folder: callSite.cwd, stagings: [...stagings], written: secretsWritten(callSite) },
    knowledge.isSecret,
  );
  if (files === 'unchecked') return unknown('operand', 'files that could not be checked for secrets');
  // The file is named as one that git reads, so that a sandbox lets an approved commit have it.
  return files
    ?.filter(({ path, isUntracked }) => !(isUntracked && isIgnoredByNow(path, callSite)))
    .slice(0, MOST_NAMED)
    .map(({ path }) => [secret('commit', path), use(path)]);
}

/** Files that the same command has put a secret in. */
function secretsWritten({ trace: { files, knowledge } }: CallSite): string[] {
  return files.paths().filter((path) => {
    if (hasMarker(path)) return false;
    if (secretKind(path) || knowledge.isSecret?.(path) || files.taintOf(path)?.secret !== undefined) return true;
    return files.versionsOf(path)?.some(({ text }) => secretsHeld(path, text, false).length > 0);
  });
}

/** As after `echo .env >> .gitignore`. */
function isIgnoredByNow(path: string, { trace: { files } }: CallSite): boolean {
  return files.paths().some((list) => {
    const [only, ...others] = baseName(list) === '.gitignore' ? (files.versionsOf(list) ?? []) : [];
    if (!only || others.length > 0 || !isWithin(path, parentOf(list)) || only.text.includes('!')) return false;
    const names = [baseName(path), relativeTo(path, parentOf(list))];
    return only.text
      .split('\n')
      .some((line) => literal({ text: line }) && names.some((name) => matchesName(line, name)));
  });
}
