import type { Repository } from '@shellgate/analyzer';
import { looksBuilt } from '@shellgate/analyzer/paths/file-kinds';
import { matchesPath, overlaps } from '@shellgate/analyzer/paths/glob';
import { isWithin, join, relativeTo } from '@shellgate/analyzer/paths/path';
import { isManifest, isRebuildable } from '@shellgate/analyzer/paths/places';
import { rootOf } from '@shellgate/analyzer/paths/target';
import type { EffectOf, Loss, Target } from '@shellgate/protocol';
import type { Code } from '../codes.ts';
import { takesAllOf } from './danger.ts';
import { judgeNamedDelete } from './only-copy.ts';
import { type Judgement, named, placeOf, type Scene, within } from './scene.ts';

/** Nobody keeps source in these, so git need not be asked. */
const CERTAINLY_REBUILDABLE = /(^|\/)(node_modules|__pycache__|\.\w+_cache|\.turbo|\.next)(\/|$)|\.pyc$/;
/** Files by which a tool marks a folder as its own. */
const BUILD_MARKER =
  /\/(CACHEDIR\.TAG|CMakeCache\.txt|build\.ninja|pyvenv\.cfg|project\.assets\.json)$|\/(maven-status|bdist\.[^/]+|\.doctrees)\//;

export function judgeBulkDelete(effect: EffectOf<'delete'>, act: string, scene: Scene): Judgement {
  const { path, match, movedTo } = effect;
  const { workspace = '' } = scene.context;
  const inWorkspace = (file: string): string => relativeTo(file, workspace);
  const staysSafe = movedTo !== undefined && within(movedTo, workspace, scene) && !isRebuildable(inWorkspace(movedTo));
  if (staysSafe) return { code: 'delete.named', what: act };

  const takesAll = within(workspace, takesAllOf(effect), scene);
  const takesRepository = takesAll && (match === 'exact' || /\*\*|\/\./.test(path.slice(workspace.length)));
  if (takesRepository) return { code: 'delete.workspace', what: `${act}, and with it the repository` };

  const rebuildable: Judgement = { code: 'delete.rebuildable', what: `${act}, which can be rebuilt` };
  if (CERTAINLY_REBUILDABLE.test(inWorkspace(path))) return rebuildable;
  const isCurrent = factsAreCurrent(effect, scene);
  const type = match === 'exact' && isCurrent ? scene.facts.typeOf(path) : undefined;
  const isFile = type === undefined ? match === 'exact' && isCurrent && isManifest(path) : type === 'file';
  if (isFile || type === 'missing') return judgeNamedDelete(effect, act, scene);

  const repository = isCurrent ? scene.facts.repository(rootOf(effect)) : undefined;
  if (isRebuildable(inWorkspace(path)) && !(repository && holdsWork(effect, repository))) return rebuildable;
  if (!repository && takesAll) return { code: 'delete.workspace', what: `${act}, everything in the workspace` };
  if (!repository) return { code: 'delete.bulk', what: `${act}, and what would be lost is not known` };
  if (match === 'exact' && within(repository.root, path, scene))
    return { code: 'write.repository', what: `${act}, a repository of its own` };
  const notInGit = [...repository.untracked, ...precious(repository)];
  return byLoss('delete.uncommitted', act, lossIn(effect, repository, repository.modified, notInGit));
}

/** Whatever a folder's name says, it holds work if git tracks files in it, or would add some that no build made. */
function holdsWork(target: Target, { root, tracked, untracked }: Repository): boolean {
  if (tracked.some((file) => covers(target, file))) return true;
  const names = untracked.filter((file) => covers(target, file)).map((file) => relativeTo(file, root));
  return (
    !names.some((name) => BUILD_MARKER.test(name)) &&
    !names.every((name) => CERTAINLY_REBUILDABLE.test(name) || looksBuilt(name))
  );
}

const GIT_LOSSES = {
  edits: ['git.discard', 'would discard uncommitted edits in'],
  untracked: ['git.clean', 'would delete untracked files in'],
  ignored: ['git.clean', 'would delete ignored files in'],
  commits: ['git.drop-commits', 'would drop commits from a branch in'],
  stash: ['git.drop-stash', 'would drop stashed work in'],
  branch: ['git.delete-branch', 'would delete or overwrite a branch, merged or not, in'],
  history: ['git.rewrite-history', 'would rewrite or prune the history in'],
} as const;

export function judgeDiscard(effect: EffectOf<'discard'>, scene: Scene): Judgement {
  const { loses, on, match } = effect;
  const [code, verb] = GIT_LOSSES[loses];
  const act = `${verb} ${named(effect.path, scene)}`;
  const isAboutFiles = code === 'git.discard' || code === 'git.clean';
  const canAsk = isAboutFiles && on === undefined && match !== 'unknown' && placeOf(effect, scene) === 'workspace';
  const repository = canAsk && factsAreCurrent(effect, scene) ? scene.facts.repository(rootOf(effect)) : undefined;
  if (!repository) return { code, what: act };
  const scope: Target = effect.recursive ? { path: repository.root, match: 'exact' } : effect;
  if (loses === 'edits') return byLoss(code, act, lossIn(scope, repository, repository.modified, []));
  return byLoss(
    code,
    act,
    lossIn(scope, repository, [], loses === 'untracked' ? repository.untracked : precious(repository)),
  );
}

/** Facts describe the moment before the command, so they say nothing after it has moved files or changed the index. */
function factsAreCurrent({ path }: Target, { earlier }: Scene): boolean {
  return !earlier.changedRepository && !earlier.movedTo.some((destination) => overlaps(path, destination));
}

function precious({ ignored, root }: Repository): string[] {
  return ignored.filter((file) => !isRebuildable(relativeTo(file, root).replace(/\/$/, '')));
}

/** In any letter case, since on macOS and Windows `SRC` is `src`. */
function covers(target: Target, spelt: string): boolean {
  const [path, file, match] = [target.path.toLowerCase(), spelt.toLowerCase(), target.match];
  if (match === 'exact') return isWithin(file, path) || (file.endsWith('/') && isWithin(path, file));
  return file.endsWith('/') ? overlaps(path, file.slice(0, -1)) : matchesPath(join(path, '**'), file);
}

function lossIn(target: Target, { root }: Repository, modified: readonly string[], untracked: readonly string[]): Loss {
  const reached = (files: readonly string[]): string[] =>
    files.filter((file) => covers(target, file)).map((file) => relativeTo(file, root));
  return { modified: reached(modified), untracked: reached(untracked) };
}

function byLoss(code: Code, act: string, loss: Loss): Judgement {
  const counts = Object.entries(loss).filter(([, files]) => files.length > 0);
  if (counts.length === 0) return { code: 'delete.restorable', what: `${act}, but nothing would be lost` };
  const files = loss.modified.length + loss.untracked.length === 1 ? 'file' : 'files';
  const amounts = counts.map(([state, { length }]) => `${length} ${state}`).join(' and ');
  return { code, what: `${act}, losing ${amounts} ${files}`, loss };
}
