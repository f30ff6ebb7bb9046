import type { Effect, Target } from '@shellgate/protocol';
import type { FileClaim } from '../claims.ts';
import { expandGlob, type Match } from '../paths/glob.ts';
import { baseName, normalize } from '../paths/path.ts';
import { isHarmlessDevice } from '../paths/places.ts';
import { outsideText } from '../words/word.ts';
import { secretsReached } from './find-secrets.ts';
import { locate, targetOf } from './locate.ts';
import type { Site } from './trace.ts';

export type FileEffect = Extract<Effect, Target>;

/** The effects of a claim about the file at `located`: its own, and one for each match that leads somewhere else. */
export function fileEffects(claim: FileClaim, located: string, site: Site): FileEffect[] {
  if (claim.path.text === '' || isHarmlessDevice(located)) return [];
  // Far quicker than spreading objects of so many shapes.
  const target = Object.assign({}, claim.action, targetOf(located, claim.path));
  if (claim.recursive) target.recursive = true;
  if (!touchesContent(claim)) {
    if (claim.action.kind === 'run' && site.trace.files.typeOf(located)) target.fresh = true;
    return [target];
  }

  if (site.trace.files.isFresh(located)) target.fresh = true;
  const matches =
    target.match === 'glob' && site.on === undefined ? expandGlob(target.path, site.trace.facts) : undefined;
  const { kind, found = [] } = secretsReached(target, claim, matches, site);
  if (kind) target.secret = kind;
  const effects: FileEffect[] = [target];
  for (const path of found)
    effects.push({ kind: 'read', access: 'search', path, match: 'exact', secret: 'credentials', found: true });
  for (const path of escapes(claim, target, matches)) {
    const leadsTo = locate(outsideText(path), site, claim.action.kind !== 'delete' || claim.path.text.endsWith('/'));
    if (leadsTo !== path) effects.push(...fileEffects(claim, leadsTo, site));
  }
  return effects;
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
