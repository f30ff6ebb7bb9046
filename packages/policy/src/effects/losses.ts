import {
  isManifest,
  isRebuildable,
  looksBuilt,
  overlaps,
  type RepositoryState,
  relativeTo,
  rootOf,
} from '@shellgate/analyzer';
import type { EffectOf, Loss, Target } from '@shellgate/protocol';
import type { Code } from '../codes.ts';
import { takesAllOf } from './danger.ts';
import { CERTAINLY_REBUILDABLE, covers, lossIn, lossInWords, preciousIn } from './lost-files.ts';
import { judgeNamedDelete } from './only-copy.ts';
import { type Judgement, named, type PolicyContext, placeOf, within } from './policy-context.ts';

/** Files by which a tool marks a folder as its own. */
const BUILD_MARKER =
  /\/(CACHEDIR\.TAG|CMakeCache\.txt|build\.ninja|pyvenv\.cfg|project\.assets\.json)$|\/(maven-status|bdist\.[^/]+|\.doctrees)\//;

export function judgeBulkDelete(effect: EffectOf<'delete'>, act: string, policyContext: PolicyContext): Judgement {
  const { path, match, movedTo } = effect;
  const { workspace = '' } = policyContext.context;
  const inWorkspace = (file: string): string => relativeTo(file, workspace);
  const staysSafe =
    movedTo !== undefined && within(movedTo, workspace, policyContext) && !isRebuildable(inWorkspace(movedTo));
  if (staysSafe) return { code: 'delete.named', what: act };

  const takesAll = within(workspace, takesAllOf(effect), policyContext);
  const takesRepository = takesAll && (match === 'exact' || /\*\*|\/\./.test(path.slice(workspace.length)));
  if (takesRepository) return { code: 'delete.workspace', what: `${act}, and with it the repository` };

  const rebuildable: Judgement = { code: 'delete.rebuildable', what: `${act}, which can be rebuilt` };
  if (CERTAINLY_REBUILDABLE.test(inWorkspace(path))) return rebuildable;
  const isCurrent = factsAreCurrent(effect, policyContext);
  const type = match === 'exact' && isCurrent ? policyContext.facts.typeOf(path) : undefined;
  const isFile = type === undefined ? match === 'exact' && isCurrent && isManifest(path) : type === 'file';
  if (isFile || type === 'missing') return judgeNamedDelete(effect, act, policyContext);

  const repository = policyContext.facts.repository(rootOf(effect));
  if (isRebuildable(inWorkspace(path)) && !(repository && holdsWork(effect, repository))) return rebuildable;
  const isKnown = repository !== undefined && isCurrent;
  if (!isKnown && takesAll) return { code: 'delete.workspace', what: `${act}, everything in the workspace` };
  const unknown: Judgement = { code: 'delete.bulk', what: `${act}, and what would be lost is not known` };
  if (!repository) return unknown;
  const notInGit = [...repository.untracked, ...preciousIn(repository)];
  const loss = lossIn(
    effect,
    repository,
    { modified: [...repository.modified], untracked: notInGit },
    policyContext.facts,
  );
  if (match === 'exact' && within(repository.root, path, policyContext)) {
    const withHistory = { ...loss, untracked: [...loss.untracked, '.git/'] };
    const lost = policyContext.facts.typeOf(`${path}/.git`) === 'directory' ? withHistory : loss;
    const what = [`${act}, a repository of its own`, lossInWords(lost)].filter(Boolean).join(', losing ');
    return { code: 'write.repository', what, loss: lost };
  }
  return byLoss('delete.uncommitted', act, loss, isCurrent ? undefined : unknown);
}

/** Whatever a folder's name says, it holds work if git tracks files in it, or would add some that no build made. */
function holdsWork(target: Target, { root, tracked, untracked }: RepositoryState): boolean {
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

export function judgeDiscard(effect: EffectOf<'discard'>, policyContext: PolicyContext): Judgement {
  const { loses, on, match } = effect;
  const [code, verb] = GIT_LOSSES[loses];
  const act = `${verb} ${named(effect.path, policyContext)}`;
  const isAboutFiles = code === 'git.discard' || code === 'git.clean';
  const canAsk =
    isAboutFiles && on === undefined && match !== 'unknown' && placeOf(effect, policyContext) === 'workspace';
  const repository = canAsk ? policyContext.facts.repository(rootOf(effect)) : undefined;
  if (!repository) return { code, what: act };
  const scope: Target = effect.recursive ? { path: repository.root, match: 'exact' } : effect;
  const atStake = {
    edits: {
      modified: [...repository.modified],
      untracked: policyContext.earlier.staged ? [...repository.untracked] : [],
    },
    untracked: { modified: [], untracked: [...repository.untracked] },
    ignored: { modified: [], untracked: preciousIn(repository) },
  }[loses as 'edits' | 'untracked' | 'ignored'];
  const unknown: Judgement = { code, what: `${act}, and what would be lost is not known` };
  return byLoss(
    code,
    act,
    lossIn(scope, repository, atStake, policyContext.facts),
    factsAreCurrent(effect, policyContext) ? undefined : unknown,
  );
}

/** Facts describe the moment before the command. After it has moved files or changed the index, more may be at stake. */
function factsAreCurrent({ path }: Target, { earlier }: PolicyContext): boolean {
  return !earlier.changedRepository && !earlier.movedTo.some((destination) => overlaps(path, destination));
}

/** `outdated` is set when the loss was counted from Facts that are not current, and is the judgement if it is empty. */
function byLoss(code: Code, act: string, loss: Loss, outdated: Judgement | undefined): Judgement {
  const words = lossInWords(loss);
  if (words === '') return outdated ?? { code: 'delete.restorable', what: `${act}, but nothing would be lost` };
  if (!outdated) return { code, what: `${act}, losing ${words}`, loss };
  return {
    code,
    what: `${act}, losing ${words} as things stand before the command`,
    loss: { ...loss, provisional: true },
  };
}
