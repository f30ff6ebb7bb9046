import { basename } from 'node:path';
import { overlaps } from '@shellgate/analyzer';
import { changesFiles, type Effect, isUnseenCode, type Target } from '@shellgate/protocol';
import { isGitsOwn, localEffects, type Planned } from '../confinement/plan.ts';
import { isWithin, reaches, realPath, rootOf } from '../paths.ts';
import { DEPENDENCY_FOLDERS } from './scan/dependencies.ts';
import { databaseOf, isDatabaseFile } from './sqlite.ts';

/**
 * - removes: deletes or moves, so a link keeps it.
 * - rewrites: writes in place, so it takes a copy.
 * - may-write: writes somewhere in a tree, or changes a time or a mode.
 */
export type WriteKind = 'removes' | 'rewrites' | 'may-write';

export interface Named extends Pick<Target, 'path' | 'match' | 'recursive'> {
  readonly act: WriteKind;
}

/** What a command may change in its workspace, as far as its effects tell. */
export interface Reach {
  readonly named: readonly Named[];
  /** It may write to any file. */
  readonly roams?: boolean;
  readonly unseenCode?: boolean;
  /** Git may replace any file. It never writes to one in place. */
  readonly git?: boolean;
  readonly pushes?: boolean;
  /** Nothing but what it names is looked at. */
  readonly narrow?: boolean;
}

export type PlannedEffects = Pick<Planned, 'effects' | 'workspace'>;

export function reachOf(job: PlannedEffects): Reach {
  const effects = localEffects(job);
  const all = effects.flatMap((effect) => namedBy(effect, effects));
  const everywhere = ({ act, match, path }: Named) =>
    act !== 'removes' && match === 'exact' && isWithin(job.workspace, path);
  const unseenCode = effects.some(isUnseenCode);
  const isVague = effects.some((effect) => changesFiles(effect) && effect.match === 'unknown');
  const changesData = effects.some(({ kind }) => kind === 'data') && databasesIn(effects).length === 0;
  return {
    named: all
      .flatMap((target) => [target, ...throughLinks(target)])
      .filter((target) => !everywhere(target) && overlaps(target.path, job.workspace)),
    roams: unseenCode || isVague || changesData || all.some((target) => everywhere(target) && target.recursive),
    unseenCode,
    git: effects.some((effect) => effect.kind === 'discard' || isGitsOwn(effect)),
    pushes: effects.some(({ kind }) => kind === 'remote'),
  };
}

/** The files that a database client is given. */
export function databasesIn(effects: readonly Effect[]): Target[] {
  if (!effects.some(({ kind }) => kind === 'data')) return [];
  return effects.flatMap((effect) => {
    const isFile = (effect.kind === 'read' || effect.kind === 'write') && effect.match === 'exact';
    return isFile && isDatabaseFile(realPath(effect.path)) ? effect : [];
  });
}

function namedBy(effect: Effect, all: readonly Effect[]): Named[] {
  if (effect.kind === 'data') return databasesIn(all).map(({ path, match }) => ({ path, match, act: 'rewrites' }));
  if (!changesFiles(effect) || effect.match === 'unknown' || effect.kind === 'install' || isGitsOwn(effect)) return [];
  const { path, match, recursive } = effect;
  if (effect.kind === 'discard')
    return effect.loses === 'ignored' ? [{ path, match, recursive: true, act: 'removes' }] : [];
  if (effect.kind === 'delete') {
    const isWritten = effect.by !== undefined || (effect.movedTo !== undefined && writesWhatItMoves(all));
    const moved: Named[] = effect.movedTo ? [{ path: effect.movedTo, match, recursive: true, act: 'may-write' }] : [];
    return [{ path, match, recursive: true, act: isWritten ? 'rewrites' : 'removes' }, ...moved];
  }
  // `ln a b; echo > b` writes to `a`.
  const isRewritten = effect.change === 'content' || (effect.change === 'create' && linksAndWrites(all));
  return [{ path, match, recursive, act: effect.needed || (isRewritten && !recursive) ? 'rewrites' : 'may-write' }];
}

/** A move counts as one write to its destination. */
function writesWhatItMoves(effects: readonly Effect[]): boolean {
  const ends = effects.flatMap((effect) => (effect.kind === 'delete' && effect.movedTo) || []);
  return contentWrites(effects).filter((path) => ends.some((end) => overlaps(path, end))).length > ends.length;
}

function linksAndWrites(effects: readonly Effect[]): boolean {
  const written = contentWrites(effects);
  return new Set(written).size < written.length;
}

function contentWrites(effects: readonly Effect[]): string[] {
  return effects.flatMap((effect) => (effect.kind === 'write' && effect.change === 'content' ? effect.path : []));
}

function throughLinks(target: Named): Named[] {
  const root = rootOf(target);
  const real = realPath(root);
  return real === root ? [] : [{ ...target, path: real + target.path.slice(root.length) }];
}

/** What the command says it does to a file. A database's name covers its journals. */
export function actsOn({ named }: Reach, path: string): WriteKind[] {
  const database = databaseOf(path);
  const isMeant = (target: Named) => reaches(target, path) || (database !== path && reaches(target, database));
  return named.filter(isMeant).map(({ act }) => act);
}

/** Whether the file could be written in place, which a link would not survive. */
export function mayWriteTo(reach: Reach, path: string): boolean {
  return reach.roams === true || actsOn(reach, path).some((act) => act !== 'removes');
}

/** Whether the command says outright that it removes or rewrites the file. */
export function destroys(reach: Reach, path: string): boolean {
  return actsOn(reach, path).some((act) => act !== 'may-write');
}

/** Whether a path is, holds or lies in something that the command names. */
export function leadsTo({ named }: Reach, path: string): boolean {
  return named.some((target) => overlaps(target.path, databaseOf(path)) || overlaps(target.path, path));
}

/** Whether to save what could be rebuilt, because the command names it. Dependencies are too many for that. */
export function namesRebuildable({ named }: Reach, path: string, isFolder: boolean): boolean {
  return named.some((target) => {
    const root = rootOf(target);
    if (isFolder && root !== path && isWithin(root, path)) return true;
    if (DEPENDENCY_FOLDERS.has(basename(path))) return false;
    return reaches(target, path) || (isFolder && target.match !== 'exact' && overlaps(target.path, path));
  });
}
