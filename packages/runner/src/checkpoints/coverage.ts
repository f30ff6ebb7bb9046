import type { Effect } from '@shellgate/protocol';
import { changesFiles, isUnseenCode } from '@shellgate/protocol';
import { isGitsOwn, type Planned } from '../confinement/plan.ts';
import { isWithin, rootOf } from '../paths.ts';
import { type Difference, isReversible } from './tree.ts';

const MAX_NAMED = 10;

export const IGNORED_FILES = 'Ignored files that the command does not name, such as dependencies and build output.';
export const GIT_STATE = "Git's own state: commits, branches, the index and the stash.";

/** What undo will not take back, as far as the effects tell. */
export function notCoveredBy(job: Planned): string[] {
  const gaps = [...new Set(job.effects.flatMap((effect) => gapOf(effect, job.workspace) ?? []))];
  return gaps.length > 2 * MAX_NAMED ? [...gaps.slice(0, MAX_NAMED), `And ${gaps.length - MAX_NAMED} more.`] : gaps;
}

function gapOf(effect: Effect, workspace: string): string | undefined {
  if (effect.on !== undefined) return effect.kind === 'read' ? undefined : `What happens on ${effect.on}.`;
  if (isUnseenCode(effect)) return IGNORED_FILES;
  if (effect.kind === 'discard' || isGitsOwn(effect)) return GIT_STATE;
  if (changesFiles(effect)) {
    if (effect.match === 'unknown')
      return `Ignored files, and files outside the workspace, that ${effect.path} may mean.`;
    return isWithin(rootOf(effect), workspace) ? undefined : `Changes outside the workspace: ${effect.path}`;
  }
  if (effect.kind === 'remote') return `The remote change (${effect.action} ${effect.target}).`;
  if (effect.kind === 'data') return `Changes to the data in ${effect.target}.`;
  if (effect.kind === 'network' && effect.access === 'send') return 'Whatever is sent over the network.';
  if (effect.kind === 'signal') return 'Processes that are signalled.';
  return effect.kind === 'system' || effect.kind === 'privilege' ? 'Changes to the machine.' : undefined;
}

/** A note on files that are known to have changed although no copy of them was taken. */
export function unsavedAmong(found: readonly Difference[]): string[] {
  const unsaved = found
    .filter((difference) => !isReversible(difference))
    .flatMap(({ path, from, to }) => {
      const why = [from, to].find((entry) => entry?.kind === 'skipped')?.why;
      return why !== 'ignored' || to === undefined ? `${path} (${why})` : [];
    });
  return unsaved.length > 0 ? [`Changed, but not saved: ${listOf(unsaved)}.`] : [];
}

export function listOf(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
