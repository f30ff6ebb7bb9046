import { mayHoldData } from '../../paths/file-kinds.ts';
import { hostClaim } from '../../words/urls.ts';
import { hasMarker } from '../../words/word.ts';
import { callLibrary, everyArgument } from '../evaluation/calls.ts';
import { PATH_NAMES, readFiles, writeFiles } from './files.ts';
import { computes, type InlineRule } from './table.ts';

/** A library's way to load or save. What is not text at all is taken for a buffer or an open file. */
export function libraryFile(position: number, access: 'read' | 'write'): InlineRule {
  return computes((call) => {
    const texts = (call.argument(position, PATH_NAMES) ?? []).filter((atom) => atom.kind === 'text');
    for (const atom of texts) {
      const isAddress = /^\w+:\/\//.test(atom.text);
      if (isAddress) call.run.claim(hostClaim(atom.text, access === 'read' ? 'read' : 'send'));
      else if (access === 'write') writeFiles(call, [atom], undefined);
      else if (!hasMarker(atom.text.charAt(0))) readFiles(call, [atom]);
    }
    return callLibrary(call.run, call.args);
  });
}

const LEADS_ELSEWHERE = /^(~|\.\.|\/[\w.-]+)\/\S+$/;

/** A library's function that is only named like a way to save. A path to another folder, or of a data file, is taken for where it saves. */
export const librarySaves: InlineRule = computes((call) => {
  const isStored = (path: string): boolean => mayHoldData(path) && call.run.call.typeOf(path) === 'file';
  // Of two paths, the first is often what is saved.
  const named = everyArgument(call.args).filter((atom) => atom.kind === 'text' && /^\S{1,200}\.\w+$/.test(atom.text));
  const paths = everyArgument(call.args).filter(
    (atom) =>
      atom.kind === 'text' && (LEADS_ELSEWHERE.test(atom.text) || (atom === named.at(-1) && isStored(atom.text))),
  );
  if (paths.length > 0) writeFiles(call, paths, undefined);
  return callLibrary(call.run, call.args);
});
