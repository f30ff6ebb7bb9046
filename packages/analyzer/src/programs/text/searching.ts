import { join } from '../../paths/path.ts';
import {
  ANY,
  type Call,
  type Claims,
  DEEP,
  flag,
  globText,
  hasWildcard,
  pathOrStdin,
  prints,
  printsPaths,
  type SearchQuery,
  search,
  TOKEN,
  text,
  unresolved,
  values,
  type Word,
  withText,
} from '../../spec/index.ts';
import { seeksTokens } from '../../spec/token-shapes.ts';
import { keepsLines } from './viewers.ts';

interface SearchArguments {
  readonly operands: readonly Word[];
  readonly patterns: readonly Word[];
  readonly patternFiles: readonly Word[];
  readonly globs: readonly Word[];
  readonly recursive: boolean;
  readonly lists: boolean;
  readonly counts: boolean;
  readonly alters: boolean;
  readonly numbers?: boolean;
  /** Lines of context, which are numbered in another way. */
  readonly around?: readonly Word[];
  /** How its patterns are read, and which files it passes over. */
  readonly matching: Omit<SearchQuery, 'patterns'>;
}

/** What grep and its kin have in common. */
export function searching(args: SearchArguments, call: Call): Claims {
  const { recursive, lists, counts, alters } = args;
  const isPatternGiven = args.patterns.length + args.patternFiles.length > 0;
  const patterns = isPatternGiven ? args.patterns : args.operands.slice(0, 1);
  const named = args.operands.slice(isPatternGiven ? 0 : 1).filter((word) => word.text !== '-');
  if (named.length === 0 && !recursive)
    return counts ? prints(`${TOKEN}\n`) : !alters && !args.numbers && !lists && keepsLines([], call);

  const roots = named.length > 0 ? named : [{ text: '.' }];
  const globs = args.globs.filter((glob) => !glob.text.startsWith('!')).flatMap(({ text }) => alternatives(text));
  const below = (root: Word, glob: string): Word => withText(root, join(root.text, glob));
  const narrowed =
    recursive && globs.length > 0
      ? roots.flatMap((root) => globs.map((glob) => below(root, `${DEEP}/${globText(glob)}`)))
      : [];
  const isFolder = (root: Word): boolean => call.typeOf(root) !== 'file';
  const isOneFile = !recursive && roots.length === 1 && !hasWildcard(roots[0]?.text ?? '');
  const sought = [...patterns, ...args.patternFiles.map(() => unresolved('(the patterns in a file)'))];
  const printing = { patterns: sought, skipsHidden: false, skipsIgnored: false, ...args.matching };
  const query = lists || counts ? counting(printing) : printing;
  // A file that a pattern picks is searched even if it is hidden or ignored.
  const picked = query && { ...query, skipsHidden: false, skipsIgnored: false };
  const found =
    narrowed.length > 0
      ? narrowed
      : roots.map((root) => (recursive && !/\.\w+$/.test(root.text) ? below(root, DEEP) : root));
  return [
    roots.map((root) =>
      search(root, { recursive, query: narrowed.length > 0 && roots.every(isFolder) ? undefined : query }),
    ),
    narrowed.map((path) => search(path, { query: picked })),
    recursive && !lists && !counts && patterns.map(seeksTokens),
    lists
      ? printsPaths(found)
      : isOneFile &&
        (counts
          ? prints(`${TOKEN}\n`)
          : args.numbers && !alters && !args.around?.length && prints({ text: NUMBERED_LINE, partial: true })),
  ];
}

/** Counts can spell a secret out, one guess at a time. To count all lines guesses nothing. */
export function counting(query: SearchQuery): SearchQuery | undefined {
  const patterns = query.patterns.filter(({ text }) => !/^(\^|\$|\^\$|\.[*+]?|)$/.test(text));
  return patterns.length > 0
    ? { ...query, patterns, inverts: false, showsContext: false, onlyCounts: true }
    : undefined;
}

export const NUMBERED_LINE = `${TOKEN}:${ANY}\n`;

export function alternatives(glob: string): string[] {
  const [, before = '', choices, after = ''] = /^([^{]*)\{([^{}]*)\}([^{]*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').map((choice) => before + choice + after);
}

export const SEARCH_OPTIONS = {
  '-e --regexp': values('patterns'),
  '-f --file': values('patternFiles', pathOrStdin('read')),
  '-l --files-with-matches --files-without-match': flag('lists'),
  '-c -q --count --quiet': flag('counts'),
  '-A -B -C --after-context --before-context': values('around'),
  '-m --max-count': text,
  '-F --fixed-strings': flag('fixed'),
  '-i --ignore-case': flag('ignoreCase'),
  '-v --invert-match': flag('inverts'),
};
