import { isDatabase, isRebuildable, isWithin, mayHoldData, relativeTo, rootOf } from '@shellgate/analyzer';
import type { EffectOf } from '@shellgate/protocol';
import { lossIn, lossInWords, preciousIn } from './lost-files.ts';
import { type Judgement, type PolicyContext, within } from './policy-context.ts';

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

/** One file in the workspace. Source files and logs may go; data that nothing else holds may not. */
export function judgeNamedDelete(
  { path, movedTo, by }: EffectOf<'delete'>,
  act: string,
  policyContext: PolicyContext,
): Judgement {
  const { workspace = '' } = policyContext.context;
  const allowed: Judgement = { code: by ? 'write.workspace' : 'delete.named', what: act };
  const name = relativeTo(path, workspace);
  if (!mayHoldData(name) || isRebuildable(name) || (movedTo !== undefined && within(movedTo, workspace, policyContext)))
    return allowed;
  if (policyContext.facts.typeOf(path) === 'missing') return allowed;

  const repository = policyContext.facts.repository(path);
  const isIgnored = repository?.ignored.some((entry) => isWithin(path, entry.replace(/\/$/, '')));
  const isModified = repository?.modified.includes(path) === true;
  const isCommitted = repository?.tracked.includes(path) && !isModified;
  if (isDatabase(name) ? isCommitted : !isIgnored) return allowed;
  const lost = repository && [relativeTo(path, repository.root)];
  return {
    code: 'delete.only-copy',
    what: `${act}, ${isDatabase(name) ? 'a database' : 'ignored data'} that git could not bring back`,
    loss: lost && { modified: isModified ? lost : [], untracked: isModified ? [] : lost },
  };
}
