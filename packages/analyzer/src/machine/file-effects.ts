import type { Effect, Target } from '@shellgate/protocol';
import type { FileClaim } from '../claims.ts';
import { expandGlob, type Match } from '../paths/glob.ts';
import { baseName, normalize } from '../paths/path.ts';
import { isHarmlessDevice } from '../paths/places.ts';
import { UNKNOWN_TEXT } from '../words/stream.ts';
import { outsideText } from '../words/word.ts';
import { descriptorAt } from './descriptors.ts';
import { secretsReached } from './find-secrets.ts';
import { noteContent } from './given-secrets.ts';
import { locate, targetOf } from './locate.ts';
import type { CallSite } from './trace.ts';

export type FileEffect = Extract<Effect, Target>;

/** The effects of a claim about the file at `located`: its own, and one for each match that leads somewhere else. */
export function fileEffects(claim: FileClaim, located: string, callSite: CallSite): FileEffect[] {
  const descriptor = claim.action.kind === 'write' && descriptorAt(located);
  if (descriptor) return writeToDescriptor(claim, descriptor, callSite);
  if (claim.path.text === '' || isHarmlessDevice(located)) return [];
  // Far quicker than spreading objects of so many shapes.
  const target = Object.assign({}, claim.action, targetOf(located, claim.path));
  if (claim.recursive) target.recursive = true;
  if (!touchesContent(claim)) {
    if (claim.action.kind === 'run' && callSite.trace.files.typeOf(located)) target.fresh = true;
    return [target];
  }

  if (callSite.trace.files.isFresh(located)) target.fresh = true;
  const matches =
    target.match === 'glob' && callSite.on === undefined ? expandGlob(target.path, callSite.trace.facts) : undefined;
  const { kind, found = [] } = secretsReached(target, claim, matches, callSite);
  if (kind) target.secret = kind;
  if (kind && claim.content) noteContent(target.path, claim.content, callSite.trace);
  const effects: FileEffect[] = [target];
  for (const { path, hit } of found) {
    // A guess that hits must reach a person even where the file is hidden, or verdicts would spell the secret out.
    const effect = { kind: 'read', access: 'search', path, match: 'exact', secret: 'credentials' } as const;
    effects.push(hit === 'line' ? { ...effect, found: true } : effect);
  }
  for (const path of escapes(claim, target, matches)) {
    const leadsTo = locate(
      outsideText(path),
      callSite,
      claim.action.kind !== 'delete' || claim.path.text.endsWith('/'),
    );
    if (leadsTo !== path) effects.push(...fileEffects(claim, leadsTo, callSite));
  }
  return effects;
}

/** Linux opens the file behind a descriptor afresh, so one that was opened for reading is written all the same. */
function writeToDescriptor(claim: FileClaim, descriptor: string, callSite: CallSite): FileEffect[] {
  const { files } = callSite.trace;
  const opened = (files.versionsOf(descriptor) ?? []).flatMap(({ file }) =>
    file && !descriptorAt(file) ? [file] : [],
  );
  if (files.typeOf(descriptor)) files.connect(descriptor, claim.content ?? UNKNOWN_TEXT);
  return opened.flatMap((file) => fileEffects(claim, file, callSite));
}

function touchesContent({ action }: FileClaim): boolean {
  return action.kind === 'read' ? action.access !== 'metadata' : action.kind === 'write' || action.kind === 'delete';
}

function escapes({ action }: FileClaim, target: Target, matches: readonly Match[] = []): string[] {
  const paths = matches.filter(({ linked }) => linked).map(({ path }) => path);
  // Before bash 5.2, `.*` matches `..`, and chmod goes there.
  const reachesParent =
    action.kind === 'write' && target.match === 'glob' && /^\.(\*|\?\*?)$/.test(baseName(target.path));
  return reachesParent ? [...paths, `${normalize(`${target.path}/..`)}/..`] : paths;
}
