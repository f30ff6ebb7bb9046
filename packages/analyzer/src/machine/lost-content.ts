import type { Claims, FileClaim } from '../claims.ts';
import { isDatabase, mayHoldData } from '../paths/file-kinds.ts';
import { isWithin, relativeTo } from '../paths/path.ts';
import { hasMarker, hasWildcard, showMarkers } from '../words/word.ts';
import type { CallSite } from './trace.ts';

/** What a write destroys of the file at `located`, where that is more than an edit. */
export function lostContent(claim: FileClaim, located: string, callSite: CallSite): Claims {
  const by =
    claim.append || claim.edits || !writesContent(claim) || callSite.on !== undefined
      ? undefined
      : causeOf(claim, located, callSite);
  return by && { claim: 'file', action: { kind: 'delete', by }, path: claim.path };
}

function writesContent({ action }: FileClaim): boolean {
  return action.kind === 'write' && action.change === 'content' && !action.needed;
}

function causeOf(
  claim: FileClaim,
  located: string,
  { trace, pipelineStart }: CallSite,
): 'own-input' | 'overwrite' | undefined {
  if (claim.opensFirst && trace.hasReadSince(pipelineStart ?? trace.partCount - 1, showMarkers(located)))
    return 'own-input';
  const { workspace } = trace.context;
  if (!workspace || !isWithin(located, workspace) || !mayHoldData(relativeTo(showMarkers(located), workspace)))
    return undefined;
  if (hasMarker(located)) return hasWildcard(located) && /\.\w+$/.test(located) ? 'overwrite' : undefined;
  const type = trace.facts.typeOf(located);
  // Where the disk is not known, a copy under a new name is likelier than one over a database.
  const mayExist = type === undefined && isDatabase(located) && claim.content?.file === undefined;
  return type === 'file' || mayExist ? 'overwrite' : undefined;
}
