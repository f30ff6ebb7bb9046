import { create } from '../../claims.ts';
import {
  ANY,
  globText,
  hasMarker,
  hasToken,
  hasUnknown,
  STAR,
  simplestPattern,
  spansFolders,
  startsUnknown,
  TOKEN,
  withinOneFolder,
} from '../../words/word.ts';
import { combine, DATA, text, textsOf, type Value } from '../evaluation/values.ts';
import type { Invocation } from './invocation.ts';
import { computes, constant, type InlineRule } from './table.ts';

// A relative path stays relative, so that it is judged in every directory that the code may be in.

export const TEMP_FOLDER = '/tmp';

/** An absolute part starts afresh, and an unknown one may be absolute. */
export function joinPaths(parts: readonly string[]): string {
  const start = parts.findLastIndex((part) => part.startsWith('/') || startsUnknown(part));
  return parts.slice(Math.max(start, 0)).filter(Boolean).join('/') || '.';
}

export function anchored(path: string): string {
  return /^[/.]/.test(path) || startsUnknown(path) ? path : `./${path}`;
}

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  const name = path.slice(slash + 1);
  if (hasUnknown(name)) return ANY;
  if (spansFolders(name)) return path;
  return /^\.{0,2}$/.test(name) ? `${path || '.'}/..` : path.slice(0, Math.max(slash, 0)) || (slash === 0 ? '/' : '.');
}

export function nameOf(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return /^\.{0,2}$/.test(name) ? STAR : withinOneFolder(name);
}

export function stemOf(path: string): string {
  return hasMarker(path.slice(-1)) ? path : path.replace(/(?<=[^/])\.[^./]*$/, '');
}

export function mapPaths(value: Value | undefined, change: (path: string) => string): Value {
  return combine([value ?? DATA], ([path = ANY]) => change(path));
}

export function entriesOf(folder: string): string {
  return `${folder}/${STAR}`;
}

export function patternBelow(folder: string, pattern: string): string {
  const path = joinPaths([folder, globText(pattern)]);
  return simplestPattern(path);
}

export function expandHome({ run }: Invocation, value: Value | undefined): Value {
  return mapPaths(value, (path) => (/^~[^/]/.test(path) ? ANY : path.replace(/^~/, () => run.call.context.home)));
}

export function joinArguments({ args }: Invocation, join = joinPaths, first: readonly Value[] = []): Value {
  return combine([...first, ...args.values, ...(args.more ? [DATA] : [])], join);
}

/** The script's own path, when the code is in a file. */
export function scriptPath({ run }: Pick<Invocation, 'run'>): string {
  const path = run.args[0]?.text ?? '-';
  return anchored(path.startsWith('-') ? '[eval]' : path);
}

export function temporaryPath(call: Invocation): Value {
  const parts = [
    call.argument(2, 'dir') ?? text(TEMP_FOLDER),
    call.option('prefix') ?? text('tmp'),
    call.option('suffix') ?? text(''),
  ];
  const paths = combine(
    parts,
    ([folder = '', prefix, suffix]) => `${folder === 'None' ? TEMP_FOLDER : folder}/${prefix}${TOKEN}${suffix}`,
  );
  if (call.argument(2, 'dir')) call.claimEach(paths, (path) => create(path));
  return paths;
}

export const ofPath = (change: (path: string) => string): InlineRule =>
  computes((call) => mapPaths(call.argument(0), change));
export const partOfPath = (change: (path: string) => string): InlineRule =>
  constant(({ subject }) => mapPaths(subject, change));
export const joinsPaths: InlineRule = computes((call) => joinArguments(call));
export const currentFolder: InlineRule = computes(() => text('.'));
export const homeFolder: InlineRule = computes(({ run }) => text(run.call.context.home));
export const tempFolder: InlineRule = computes(() => text(TEMP_FOLDER));

export const changesDirectory: InlineRule = {
  kind: 'action',
  apply(call) {
    for (const path of textsOf(call.argument(0, 'path'))) if (path !== '.') call.run.pass.directories.add(path);
    return DATA;
  },
};

/** A path that `temporaryPath` made, and not one below it. */
export function isTemporary(path: string): boolean {
  return (
    path.startsWith(`${TEMP_FOLDER}/`) && hasToken(path.slice(path.lastIndexOf('/'))) && path.split('/').length === 3
  );
}
