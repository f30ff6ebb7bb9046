import { changesFiles, type Effect } from '@shellgate/protocol';
import { isWithin, rootOf } from '../paths.ts';
import { printable } from './names.ts';
import { databasesIn, leadsTo, type PlannedEffects, type Reach } from './reach.ts';
import type { KnownPath } from './scan/known-path.ts';

const MAX_NAMED = 10;

/** What undo will not take back, as far as the effects tell. */
export function notCoveredBy(job: PlannedEffects): string[] {
  const gaps = [...new Set(job.effects.flatMap((effect) => gapOf(effect, job) ?? []))];
  return gaps.length > 2 * MAX_NAMED ? [...gaps.slice(0, MAX_NAMED), `And ${gaps.length - MAX_NAMED} more.`] : gaps;
}

function gapOf(effect: Effect, job: PlannedEffects): string | undefined {
  if (effect.on !== undefined) return effect.kind === 'read' ? undefined : `What happens on ${effect.on}.`;
  if (changesFiles(effect)) {
    if (effect.match === 'unknown') return `Files outside the workspace that ${effect.path} may mean.`;
    return isWithin(rootOf(effect), job.workspace) ? undefined : `Changes outside the workspace: ${effect.path}`;
  }
  if (effect.kind === 'remote') return `The remote change (${effect.action} ${effect.target}).`;
  if (effect.kind === 'data') return isInWorkspaceFiles(job) ? undefined : `Changes to the data in ${effect.target}.`;
  if (effect.kind === 'network' && effect.access === 'send') return 'Whatever is sent over the network.';
  if (effect.kind === 'signal') return 'Processes that are signalled.';
  return effect.kind === 'system' || effect.kind === 'privilege' ? 'Changes to the machine.' : undefined;
}

/** A change to data does not say to which database, so each must directly follow the opening of a file. */
function isInWorkspaceFiles({ effects, workspace }: PlannedEffects): boolean {
  const files: readonly unknown[] = databasesIn(effects).filter(({ path }) => isWithin(path, workspace));
  const isLocal = (index: number) => files.includes(effects.slice(0, index).findLast(({ kind }) => kind !== 'data'));
  return effects.every(({ kind }, index) => kind !== 'network' && (kind !== 'data' || isLocal(index)));
}

/** `found` is what a scan left out as dependencies, caches or build output. */
export function rebuildableNote(found: readonly KnownPath[], reach: Reach): string[] {
  const paths = found.filter(({ path }) => reach.roams || leadsTo(reach, path)).map(({ key }) => printable(key));
  return paths.length > 0 ? [`Dependencies or build output, which can be rebuilt: ${listOf(paths)}.`] : [];
}

export function unsavedNote(paths: readonly string[]): string[] {
  const count = paths.length === 1 ? '1 file' : `${paths.length} files`;
  return paths.length > 0 ? [`${count} that cannot be saved (too large, or unreadable): ${listOf(paths)}.`] : [];
}

export function listOf(names: readonly string[], most = MAX_NAMED): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
