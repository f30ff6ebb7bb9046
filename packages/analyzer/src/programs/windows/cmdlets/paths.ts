import {
  type Call,
  type Claims,
  hasWildcard,
  STAR,
  type Word,
  withoutFinalStar,
  withText,
} from '../../../spec/index.ts';
import { inEveryFolder, pattern } from '../patterns.ts';
import type { Bound } from './binding.ts';
import { pathsIn, type Use } from './providers.ts';

export const PATHS = '[Path] LiteralPath|PSPath|LP=';
export const FILTERS = 'Filter= Include= Exclude= Force';
export const HERE: readonly Word[] = [{ text: '.' }];

/** Claims for each path that the cmdlet is given. */
export const each =
  (use: Use, onFile: (path: Word, args: Bound, call: Call) => Claims, fallback: readonly Word[] = []) =>
  (args: Bound, call: Call): Claims =>
    pathsIn(args.paths.length > 0 ? args.paths : fallback, call.context, use, (path) => onFile(path, args, call));

/** What `-Filter` or `-Include` narrows the names to. */
function namePatterns(args: Bound): string[] {
  const given = args.has('Filter') ? args.get('Filter') : args.get('Include');
  return given.length > 0 ? given.map((word) => pattern(word).text) : [STAR];
}

export function children(path: Word, args: Bound): Word[] {
  const isDeep = args.has('Recurse') || args.has('Depth');
  const isPattern = hasWildcard(path.text);
  const narrows = args.has('Filter') || args.has('Include');
  const folder = isPattern && narrows ? withoutFinalStar(path.text) || '.' : path.text;
  const inside =
    isPattern && !narrows
      ? []
      : namePatterns(args).map((name) => withText(path, `${folder.replace(/\\$/, '\\.')}/${name}`));
  // The path may be a file, which is then listed itself.
  const isItself = isPattern ? !narrows : /[^\\/.]\.\w+$|(^|[\\/])(\.\w|id_)[^\\/]*$/.test(path.text);
  const found = [...(isItself ? [path] : []), ...inside];
  return isDeep ? found.map(inEveryFolder) : found;
}
