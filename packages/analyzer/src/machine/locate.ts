import type { Target } from '@shellgate/protocol';
import { MAX_PATH_LENGTH } from '@shellgate/protocol/plain';
import { absolute, baseName, join, normalize, parentOf } from '../paths/path.ts';
import {
  ANY,
  hasMarker,
  hasUnknown,
  hasWildcard,
  outsideText,
  show,
  showMarkers,
  spansFolders,
  startsUnknown,
  type Word,
} from '../words/word.ts';
import { descriptorAt } from './descriptors.ts';
import type { CallSite } from './trace.ts';

const UP = /\/\.\.(?=\/|$)/;

/** The absolute path, markers and all, that a word leads to. Deleting a link does not follow it. */
export function locate(text: string, callSite: CallSite, followLast = true): string {
  if (text.length > MAX_PATH_LENGTH) return ANY;
  const path = absolute(text, callSite.cwd, callSite.trace.context);
  if (hasUnknown(path)) return path;
  if (!UP.test(path)) return real(normalize(path), callSite, followLast || /\/\.?$/.test(path));
  if (spansFolders(path)) return ANY;
  // The system follows a link before it goes up, so `link/..` is not where the link lies.
  const [first = '', ...rest] = path.split(UP);
  const located = rest.reduce(
    (head, tail) => normalize(`${real(head, callSite, true)}/..${tail}`),
    normalize(first || '/'),
  );
  return real(located, callSite, followLast);
}

function real(path: string, callSite: CallSite, followLast: boolean): string {
  if (callSite.on !== undefined || descriptorAt(path)) return path;
  const folder = parentOf(path);
  if (folder !== path && (!followLast || hasMarker(path))) return join(real(folder, callSite, true), baseName(path));
  const { files, context } = callSite.trace;
  const linked = files.throughLinks(context.os === 'linux' ? path : files.spelling(path));
  return hasMarker(linked) || descriptorAt(linked)
    ? linked
    : outsideText(callSite.trace.facts.realPath(linked) ?? linked);
}

export function targetOf(located: string, word: Word): Target {
  if (!hasMarker(located)) return { path: located, match: 'exact' };
  if (hasUnknown(located))
    return { path: startsUnknown(located) ? unknownPath(located, word) : showMarkers(located), match: 'unknown' };
  return { path: showMarkers(located), match: hasWildcard(located) ? 'glob' : 'computed' };
}

function unknownPath(located: string, word: Word): string {
  return hasUnknown(word.text) ? show(word).replaceAll('"', '') : showMarkers(located);
}

export function typeAt(path: string, { trace, on }: CallSite): 'file' | 'directory' | 'missing' | undefined {
  if (on !== undefined) return undefined;
  return trace.files.typeOf(path) ?? (hasMarker(path) ? undefined : trace.facts.typeOf(path));
}
