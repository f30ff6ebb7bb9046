import { basename } from 'node:path';
import { type ChangeEffect, changesFiles } from '@shellgate/protocol';
import { isGitsOwn, localEffects, type Planned } from '../confinement/plan.ts';
import type { Index } from '../git/tracked.ts';
import { isWithin, reaches, realPath, rootOf } from '../paths.ts';
import { DEPENDENCY_FOLDERS } from './ignore-rules.ts';

/** A command that names a huge ignored folder must not wait minutes for its copy. */
const MAX_NAMED_ENTRIES = 20_000;

/** The files that a command says it will change or remove. These are saved even when git ignores them. */
export function namedTargets(job: Planned): ChangeEffect[] {
  return localEffects(job)
    .filter(changesFiles)
    .flatMap((change): ChangeEffect[] => {
      if (change.match === 'unknown' || change.kind === 'install' || isGitsOwn(change)) return [];
      if (change.kind === 'discard') return change.loses === 'ignored' ? [{ ...change, recursive: true }] : [];
      if (change.match !== 'exact') return [change];
      const writesAnywhere = change.kind === 'write' && isWithin(job.workspace, change.path);
      return writesAnywhere ? [] : [change, { ...change, path: realPath(change.path) }];
    });
}

/** Which ignored entries one snapshot takes in all the same. */
export class Scope {
  readonly #named: readonly ChangeEffect[];
  readonly #index: Index | undefined;
  #room = MAX_NAMED_ENTRIES;

  constructor(named: readonly ChangeEffect[], index: Index | undefined) {
    this.#named = named;
    this.#index = index;
  }

  takesIn(path: string, isFolder: boolean): boolean {
    if (isFolder ? this.#index?.folders.has(path) : this.#index?.files.has(path)) return true;
    return this.#named.some((target) => names(target, path, isFolder)) && this.#room-- > 0;
  }
}

function names(target: ChangeEffect, path: string, isFolder: boolean): boolean {
  const root = rootOf(target);
  if (isFolder && root !== path && isWithin(root, path)) return true;
  if (DEPENDENCY_FOLDERS.has(basename(path))) return false;
  // Git's own folder is saved only from a delete that spells out its place: nothing else removes it.
  if (basename(path) === '.git') return target.kind === 'delete' && target.match === 'exact' && reaches(target, path);
  return reaches(target, path) || (isFolder && target.match !== 'exact' && isWithin(path, root));
}
