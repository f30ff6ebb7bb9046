import { baseName, parentOf } from '../../paths/path.ts';
import {
  ANY,
  flag,
  foldersSpanned,
  hasMarker,
  hasUnknown,
  inert,
  inspect,
  many,
  path,
  prints,
  program,
  read,
  spansFolders,
  values,
  type Word,
} from '../../spec/index.ts';

export const realpath = program('realpath grealpath readlink greadlink', {
  harmlessOptions: true,
  options: {
    '-n -q -s -v -z -P --no-symlinks --physical --quiet --zero --no-newline': inert,
    '-e -f -m --canonicalize --canonicalize-existing --canonicalize-missing': flag('resolves'),
    '--relative-to --relative-base': values('base'),
  },
  operands: { paths: many(path('inspect')) },
  effects: ({ paths, resolves, base }, call) =>
    (resolves || call.program.endsWith('realpath')) &&
    base.length === 0 &&
    paths.map((path) => prints(`${call.locate(path)}\n`)),
  examples: { 'cat "$(realpath ../a)"': [inspect('../a'), read('../a')] },
});

const withoutFinalSlash = ({ text }: Word): string => text.replace(/(?<=[^/])\/$/, '');

export const dirname = program('dirname', {
  harmlessOptions: true,
  operands: { paths: many() },
  effects: ({ paths }) =>
    paths.map(withoutFinalSlash).map((path) => {
      if (hasUnknown(path)) return prints(ANY);
      if (spansFolders(baseName(path))) return prints(`${foldersSpanned(path)}\n`);
      return prints(`${path.includes('/') ? parentOf(path) : '.'}\n`);
    }),
  examples: { 'cat "$(dirname a/b/c)/d"': [read('a/b/d')] },
});

export const basename = program('basename', {
  harmlessOptions: true,
  options: { '-a --multiple': flag('takesMany'), '-s --suffix': values('suffixes') },
  operands: { words: many() },
  effects: ({ words, takesMany, suffixes }) => {
    const areAllPaths = takesMany || suffixes.length > 0;
    const ending = (areAllPaths ? suffixes.at(-1) : words[1])?.text ?? '';
    return (areAllPaths ? words : words.slice(0, 1)).map((path) => {
      const name = baseName(withoutFinalSlash(path));
      if (hasMarker(ending) || hasUnknown(name)) return prints(ANY);
      return prints(`${ending && name.endsWith(ending) && name !== ending ? name.slice(0, -ending.length) : name}\n`);
    });
  },
  examples: { 'cat "$(basename a/b.c .c).h"': [read('b.h')] },
});
