import {
  isDatabase,
  isDisposable,
  isRebuildable,
  isWithin,
  mayHoldData,
  type RepositoryState,
  relativeTo,
  rootOf,
} from '@shellgate/analyzer';
import type { EffectOf, Loss } from '@shellgate/protocol';
import { lossIn, lossInWords, preciousIn } from './lost-files.ts';
import { type Judgement, type PolicyContext, within } from './policy-context.ts';

/** Deleting one or two files is an edit. */
const SEVERAL = 3;
const ARCHIVE = /\.(zip|7z|cpio|tar(\.\w+)?|t[bgx]z2?)$/i;
const ACCIDENTS = {
  'own-input': ['before it has been read', 'Write to a new file, and then move that into place.'],
  'no-output': ['because the edit prints nothing', 'Drop `-n`, or print the lines that should stay.'],
  'build-output': ['and put a program or an archive there', 'Give the output a name of its own.'],
} as const;

/** Nobody means these, so they ask even where the file could be brought back. */
export function judgeAccident(
  { by, path }: EffectOf<'delete'>,
  act: string,
  { facts }: PolicyContext,
): Judgement | undefined {
  if (by === undefined || by === 'overwrite' || facts.typeOf(path) === 'missing') return undefined;
  const [cause, suggestion] = ACCIDENTS[by];
  return { code: 'write.empties', what: `${act} ${cause}`, suggestion };
}

/** Every match of a pattern is rewritten. That is an edit for files that git knows, and a loss for ignored data. */
export function judgeOverwrites(effect: EffectOf<'delete'>, act: string, { facts }: PolicyContext): Judgement {
  const repository = facts.repository(rootOf(effect));
  const loss = repository && lossIn(effect, repository, { modified: [], untracked: preciousIn(repository) }, facts);
  if (!loss || loss.untracked.length === 0) return { code: 'write.workspace', what: act };
  return {
    code: 'delete.uncommitted',
    what: `${act}, losing ${lossInWords(loss)}`,
    suggestion: 'Write the results to another folder.',
    loss,
  };
}

/** An archive may hold any name, so all that git lacks in the folder is at stake. */
export function judgeUnpacking(
  effect: EffectOf<'write'>,
  act: string,
  { facts }: PolicyContext,
): Judgement | undefined {
  const repository = facts.typeOf(effect.path) === 'missing' ? undefined : facts.repository(rootOf(effect));
  if (!repository) return undefined;
  const isWork = (file: string): boolean => !ARCHIVE.test(file) && !isDisposable(relativeTo(file, repository.root));
  const untracked = [...repository.untracked, ...preciousIn(repository)].filter(isWork);
  const loss = lossIn(effect, repository, { modified: [...repository.modified], untracked }, facts);
  const words = lossInWords(loss);
  if (words === '') return undefined;
  return {
    code: 'delete.only-copy',
    what: `${act} from an archive, which may replace ${words}`,
    suggestion: 'Unpack it into a new folder.',
    loss,
  };
}

/** One file in the workspace. A source file or a log may go; several that nothing else holds, or data, may not. */
export function judgeNamedDelete(effect: EffectOf<'delete'>, act: string, policyContext: PolicyContext): Judgement {
  return (
    judgeData(effect, act, policyContext) ??
    judgeAmongSeveral(effect, act, policyContext) ?? { code: effect.by ? 'write.workspace' : 'delete.named', what: act }
  );
}

function judgeAmongSeveral(
  { path, movedTo, by }: EffectOf<'delete'>,
  act: string,
  { earlier, facts }: PolicyContext,
): Judgement | undefined {
  if (by || movedTo !== undefined || earlier.deleted.push(path) + earlier.lostCount < SEVERAL) return undefined;
  const repository = facts.repository(path);
  if (!repository) return undefined;
  const states = statesIn(repository);
  const lost = [...new Set(earlier.deleted)].filter((file) => states.has(file));
  const isSeveral = lost.length + earlier.lostCount >= SEVERAL;
  earlier.deleted = isSeveral ? [] : lost;
  if (!isSeveral || lost.length === 0) return undefined;
  earlier.lostCount += lost.length;
  const named = (state: keyof Loss) =>
    lost.filter((file) => states.get(file) === state).map((file) => relativeTo(file, repository.root));
  const loss = { modified: named('modified'), untracked: named('untracked') };
  return { code: 'delete.only-copy', what: `${act} among other files, losing ${lossInWords(loss)}`, loss };
}

const knownStates = new WeakMap<RepositoryState, ReadonlyMap<string, 'modified' | 'untracked'>>();

/** The uncommitted work in a repository, by path. */
function statesIn(repository: RepositoryState): ReadonlyMap<string, 'modified' | 'untracked'> {
  const states =
    knownStates.get(repository) ??
    new Map([
      ...repository.modified.map((file) => [file, 'modified'] as const),
      ...repository.untracked
        .filter((file) => !isDisposable(relativeTo(file, repository.root)))
        .map((file) => [file, 'untracked'] as const),
    ]);
  knownStates.set(repository, states);
  return states;
}

function judgeData(
  { path, movedTo }: EffectOf<'delete'>,
  act: string,
  policyContext: PolicyContext,
): Judgement | undefined {
  const { workspace = '' } = policyContext.context;
  const name = relativeTo(path, workspace);
  if (!mayHoldData(name) || isRebuildable(name) || (movedTo !== undefined && within(movedTo, workspace, policyContext)))
    return undefined;
  if (policyContext.facts.typeOf(path) === 'missing') return undefined;

  const repository = policyContext.facts.repository(path);
  const isIgnored = repository?.ignored.some((entry) => isWithin(path, entry.replace(/\/$/, '')));
  const isModified = repository?.modified.includes(path) === true;
  const isCommitted = repository?.tracked.includes(path) && !isModified;
  if (isDatabase(name) ? isCommitted : !isIgnored) return undefined;
  const lost = repository && [relativeTo(path, repository.root)];
  return {
    code: 'delete.only-copy',
    what: `${act}, ${isDatabase(name) ? 'a database' : 'ignored data'} that git could not bring back`,
    loss: lost && { modified: isModified ? lost : [], untracked: isModified ? [] : lost },
  };
}
