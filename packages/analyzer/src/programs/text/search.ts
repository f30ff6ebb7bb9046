import { join } from '../../paths/path.ts';
import {
  attachedText,
  type Call,
  type Claims,
  DEEP,
  exec,
  flag,
  globText,
  inert,
  many,
  path,
  pathOrStdin,
  prints,
  printsPaths,
  program,
  read,
  remove,
  SILENCE,
  STAR,
  search,
  secret,
  show,
  TERMINAL,
  TOKEN,
  text,
  unresolved,
  valued,
  values,
  type Word,
  withText,
} from '../../spec/index.ts';
import { keepsLines } from './viewers.ts';

interface Search {
  readonly operands: readonly Word[];
  readonly patterns: readonly Word[];
  readonly patternFiles: readonly Word[];
  readonly globs: readonly Word[];
  readonly recursive: boolean;
  readonly lists: boolean;
  readonly counts: boolean;
  readonly alters: boolean;
  /** A tree search passes over hidden files, and so over `.env`. */
  readonly skipsHidden?: boolean;
}

/** What grep and its kin have in common. */
function searching(args: Search, call: Call): Claims {
  const { recursive, lists, counts, alters } = args;
  const isPatternGiven = args.patterns.length + args.patternFiles.length > 0;
  const patterns = isPatternGiven ? args.patterns : args.operands.slice(0, 1);
  const named = args.operands.slice(isPatternGiven ? 0 : 1).filter((word) => word.text !== '-');
  if (named.length === 0 && !recursive)
    return counts ? prints(`${TOKEN}\n`) : !alters && !lists && keepsLines([], call);

  const roots = named.length > 0 ? named : [{ text: '.' }];
  const globs = args.globs.filter((glob) => !glob.text.startsWith('!')).flatMap(({ text }) => alternatives(text));
  const below = (root: Word, glob: string): Word => withText(root, join(root.text, glob));
  const narrowed = recursive
    ? roots.flatMap((root) => globs.map((glob) => below(root, `${DEEP}/${globText(glob)}`)))
    : [];
  const shows = lists || counts || args.skipsHidden ? undefined : patterns;
  const found =
    narrowed.length > 0
      ? narrowed
      : roots.map((root) => (recursive && !/\.\w+$/.test(root.text) ? below(root, DEEP) : root));
  return [
    roots.map((root) => search(root, { recursive, patterns: narrowed.length > 0 ? undefined : shows })),
    narrowed.map((path) => search(path, { patterns: shows })),
    recursive && !lists && !counts && patterns.map(seeksTokens),
    lists ? printsPaths(found) : counts && !recursive && roots.length === 1 && prints(`${TOKEN}\n`),
  ];
}

const TOKEN_SHAPE = /\b(sk-(ant|proj|\[|\\w|live|$)|sk_live|AKIA|gh[pous]_|github_pat_|xox[bp]-)|BEGIN.{0,24}PRIVATE/;

function seeksTokens(pattern: Word): Claims {
  return TOKEN_SHAPE.test(pattern.text) && secret('show', `lines that match ${show(pattern)}`);
}

function alternatives(glob: string): string[] {
  const [, before = '', choices, after = ''] = /^([^{]*)\{([^{}]*)\}([^{]*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').map((choice) => before + choice + after);
}

const SHARED = {
  '-e --regexp': values('patterns'),
  '-f --file': values('patternFiles', pathOrStdin('read')),
  '-l --files-with-matches --files-without-match': flag('lists'),
  '-c -q --count --quiet': flag('counts'),
  '-A -B -C -m --after-context --before-context --max-count': text,
};

export const grep = program('grep egrep fgrep ggrep zgrep bzgrep xzgrep', {
  harmlessOptions: true,
  options: {
    ...SHARED,
    [`-NUM -a -E -F -G -h -i -I -P -s -U -v -w -x -y -z -Z --basic-regexp --binary --extended-regexp --fixed-strings
    --ignore-case --invert-match --line-buffered --line-regexp --no-filename --no-group-separator --no-ignore-case
    --no-messages --null --null-data --perl-regexp --text --word-regexp`]: inert,
    '-b -H -n -o -T --byte-offset --initial-tab --line-number --only-matching --with-filename': flag('alters'),
    '--color --colour --context': attachedText,
    '-D --binary-files --devices --exclude --exclude-dir --group-separator --label': text,
    '--exclude-from': path('use'),
    '--include': values('globs'),
    '-L': flag('lists'),
    '--silent': flag('counts'),
    '-r -R --dereference-recursive --recursive': flag('recursive'),
  },
  operands: { operands: many() },
  effects: searching,
  examples: {
    'grep -n todo a b': [search('a'), search('b')],
    'grep -e x -e y a': [search('a')],
    'grep -r todo': [search('.', { recursive: true })],
    'grep -r --include=.env KEY src': [search('src', { recursive: true }), search(`src/${DEEP}/.env`)],
    'grep -rl todo src | xargs rm': [search('src', { recursive: true }), remove(`src/${DEEP}`)],
    'grep -r AKIA src': [search('src', { recursive: true }), secret('show', 'lines that match AKIA')],
  },
});

export const ripgrep = program('rg', {
  options: {
    ...SHARED,
    [`-0 -a -F -h -i -I -L -N -P -s -S -U -v -V -w -x -z --binary --case-sensitive --crlf --fixed-strings --follow
    --glob-case-insensitive --ignore-case --include-zero --invert-match --line-buffered --line-regexp --max-columns-preview
    --multiline --multiline-dotall --no-config --no-filename --no-heading --no-ignore --no-ignore-dot --no-ignore-parent
    --no-ignore-vcs --no-line-number --no-messages --no-require-git --no-unicode --null --one-file-system --pcre2
    --search-zip --smart-case --sort-files --text --type-list --word-regexp`]: inert,
    [`-b -H -n -o -p --byte-offset --column --heading --json --line-number --only-matching --pretty --stats --trim --vimgrep
    --with-filename`]: flag('alters'),
    [`-d -E -j -M -t -T --color --colors --context --context-separator --encoding --engine --field-match-separator --max-columns
    --max-depth --maxdepth --max-filesize --path-separator --pre-glob --sort --sortr --threads --type --type-add --type-not`]:
      text,
    '-r --replace': values('replacement'),
    '--ignore-file': path('use'),
    '-g --glob --iglob': values('globs'),
    '-. -u --hidden --unrestricted': flag('hidden'),
    '--count-matches': flag('counts'),
    '--files': flag('onlyFiles'),
    '--pre --hostname-bin': valued((word) => exec([word, unresolved('(each file)')])),
  },
  operands: { operands: many() },
  effects: (args, call) => {
    const { operands, onlyFiles, hidden, replacement } = args;
    const hasPaths = operands.length > (args.patterns.length + args.patternFiles.length > 0 ? 0 : 1);
    return searching(
      {
        ...args,
        patterns: onlyFiles ? [{ text: '' }] : args.patterns,
        lists: args.lists || onlyFiles,
        alters: args.alters || replacement.length > 0,
        recursive: hasPaths || onlyFiles || call.stdin === TERMINAL || call.stdin === SILENCE,
        skipsHidden: !hidden && args.globs.every((glob) => !/^\*+$/.test(glob.text)),
      },
      call,
    );
  },
  examples: {
    'rg -n todo': [search('.', { recursive: true })],
    'cat a | rg todo': [read('a')],
    "rg --files -g '*.{ts,js}' src": [
      search('src', { recursive: true }),
      search(`src/${DEEP}/${STAR}.ts`),
      search(`src/${DEEP}/${STAR}.js`),
    ],
    'rg --pre rm todo a': [exec(['rm', unresolved('(each file)')]), search('a', { recursive: true })],
  },
});

export const otherSearchers = program('ag ack', {
  options: {
    '-i -n -o -Q -r -s -S -v -w --ignore-case --literal --nocolor --nogroup --noheading': flag('alters'),
    '-A -B -C -m -G --depth --ignore --ignore-dir --type': text,
    '-l -L': flag('lists'),
    '-c': flag('counts'),
  },
  operands: { operands: many() },
  effects: (args, call) => searching({ ...args, patterns: [], patternFiles: [], globs: [], recursive: true }, call),
  examples: { 'ag todo src': [search('src', { recursive: true })] },
});
