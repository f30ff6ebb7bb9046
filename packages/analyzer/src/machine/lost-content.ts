import type { Claims, FileClaim } from '../claims.ts';
import { mayHoldData } from '../paths/file-kinds.ts';
import { isWithin, relativeTo } from '../paths/path.ts';
import { hasMarker, showMarkers } from '../words/word.ts';
import type { Site } from './trace.ts';

/** What a write destroys of the file at `located`, where that is more than an edit. */
export function lostContent(claim: FileClaim, located: string, site: Site): Claims {
  const by = claim.append || claim.isLink || site.on !== undefined ? undefined : causeOf(claim, located, site);
  return by && { claim: 'file', action: { kind: 'delete', by }, path: claim.path };
}

function causeOf(
  claim: FileClaim,
  located: string,
  { trace, pipelineStart }: Site,
): 'own-input' | 'overwrite' | undefined {
  if (claim.opensFirst && pipelineStart !== undefined && trace.hasReadSince(pipelineStart, showMarkers(located)))
    return 'own-input';
  const { workspace } = trace.context;
  if (!(claim.replaces ?? claim.content) || hasMarker(located) || !workspace || !isWithin(located, workspace))
    return undefined;
  return mayHoldData(relativeTo(located, workspace)) && trace.facts.typeOf(located) === 'file'
    ? 'overwrite'
    : undefined;
}
