import {
  attachedText,
  DEEP,
  exec,
  flag,
  inert,
  many,
  path,
  program,
  read,
  remove,
  SILENCE,
  STAR,
  search,
  secret,
  TERMINAL,
  text,
  unknown,
  unresolved,
  valued,
  values,
  type Word,
  withText,
} from '../../spec/index.ts';
import { alternatives, SEARCH_OPTIONS, searching } from './searching.ts';

const namesIn = (words: readonly Word[]): string[] => words.map(({ text }) => text.replace(/\/$/, ''));

/** The types of file that secrets are kept in. */
const SETTINGS_TYPE = /^(all|json|yaml|toml|config|xml|txt|tf|sh|zsh|fish|ps)$/;

export const grep = program('grep egrep fgrep ggrep zgrep zegrep zfgrep bzgrep xzgrep', {
  harmlessOptions: true,
  options: {
    ...SEARCH_OPTIONS,
    [`-a -G -h -I -s -U -w -x -Z --basic-regexp --binary
    --line-buffered --line-regexp --no-filename --no-group-separator --no-ignore-case
    --no-messages --null --text --word-regexp`]: inert,
    '-E -P --extended-regexp --perl-regexp': flag('extended'),
    '-y': flag('ignoreCase'),
    '-NUM -z --null-data': flag('widens'),
    '-b -H -o -T --byte-offset --initial-tab --only-matching --with-filename': flag('alters'),
    '-n --line-number': flag('numbers'),
    // To BSD's grep, a word after it is the pattern.
    '--context': values(
      'around',
      valued((lines) => !/^\d+$/.test(lines.text) && unknown('operand', lines)),
    ),
    '--color --colour': attachedText,
    '-D --binary-files --devices --group-separator --label': text,
    '--exclude': values('skippedFiles'),
    '--exclude-dir': values('skippedFolders'),
    '--exclude-from': path('use'),
    '--include': values('globs'),
    '-d --directories': values('onFolders'),
    '-L': flag('lists'),
    '--silent': flag('counts'),
    '-r -R --dereference-recursive --recursive': flag('recursive'),
  },
  operands: { operands: many() },
  effects: (args, call) => {
    const recursive = args.recursive || args.onFolders.some(({ text }) => text !== 'skip' && text !== 'read');
    const isFixed = args.fixed || call.program.endsWith('fgrep');
    const matching = {
      syntax: isFixed ? 'fixed' : args.extended || call.program.endsWith('egrep') ? 'extended' : 'basic',
      ignoreCase: args.ignoreCase,
      inverts: args.inverts,
      showsContext: args.widens || args.around.length > 0,
      // Of an `--include` and an `--exclude` that both match, the later wins.
      skippedFiles: args.globs.length > 0 ? [] : namesIn(args.skippedFiles),
      skippedFolders: namesIn(args.skippedFolders),
    } as const;
    const { operands, patterns, patternFiles, globs, lists, counts, numbers, around } = args;
    const alters = args.alters || args.widens;
    return searching(
      { operands, patterns, patternFiles, globs, recursive, lists, counts, alters, numbers, around, matching },
      call,
    );
  },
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
    ...SEARCH_OPTIONS,
    [`-0 -a -h -I -L -N -P -s -V -w -x -z --binary --case-sensitive --crlf --follow
    --glob-case-insensitive --include-zero --line-buffered --line-regexp
    --max-columns-preview --multiline-dotall --no-config --no-filename --no-heading
    --no-ignore-dot --no-line-number --no-messages --no-require-git
    --no-unicode --null --one-file-system --pcre2 --search-zip --sort-files --text --type-list
    --word-regexp --auto-hybrid-regex --block-buffered --mmap --no-column --no-follow --no-hidden
    --no-ignore-files --no-mmap --no-context-separator`]: inert,
    [`-b -H -n -o -p --byte-offset --column --heading --json --line-number --only-matching --pretty --stats --trim
    --vimgrep --with-filename`]: flag('alters'),
    '-U --multiline --null-data --passthru': flag('printsAny'),
    '-S --smart-case': flag('ignoreCase'),
    '--no-ignore --no-ignore-vcs --no-ignore-parent --no-ignore-exclude --no-ignore-global': flag('ignored'),
    '--context': values('around'),
    '-t --type': values('onlyTypes'),
    '-u --unrestricted': flag('unrestricted'),
    [`-d -E -j -M -T --color --colors --context-separator --encoding --engine --field-match-separator --max-columns
    --max-depth --maxdepth --max-filesize --path-separator --pre-glob --sort --sortr --threads --type-not`]: text,
    '--type-add': values('types'),
    '-r --replace': values('replacement'),
    '--ignore-file': path('use'),
    '-g --glob --iglob': values('globs'),
    '-. --hidden': flag('hidden'),
    '--count-matches': flag('counts'),
    '--files': flag('onlyFiles'),
    '--pre --hostname-bin': valued((word) => exec([word, unresolved('(each file)')])),
  },
  operands: { operands: many() },
  effects: (args, call) => {
    const { operands, onlyFiles, hidden, replacement } = args;
    const hasPaths = operands.length > (args.patterns.length + args.patternFiles.length > 0 ? 0 : 1);
    const skipped = args.globs.flatMap(({ text }) => (text.startsWith('!') ? alternatives(text.slice(1)) : []));
    const skippedNames = skipped.map((glob) => glob.replace(/^\*\*\/|\/\**$/g, ''));
    const isForCode = args.onlyTypes.length > 0 && !args.onlyTypes.some(({ text }) => SETTINGS_TYPE.test(text));
    const matching = {
      syntax: args.fixed ? 'fixed' : 'extended',
      ignoreCase: args.ignoreCase,
      inverts: args.inverts || args.printsAny,
      showsContext: args.around.length > 0,
      skipsHidden: !hidden && !args.unrestricted && args.onlyTypes.length === 0,
      skipsIgnored: !args.ignored && !args.unrestricted,
      skippedFiles: isForCode ? ['*'] : skippedNames,
      skippedFolders: skippedNames,
    } as const;
    return searching(
      {
        ...args,
        patterns: onlyFiles ? [{ text: '' }] : args.patterns,
        globs: [...args.globs, ...args.types.map((type) => withText(type, type.text.replace(/^[^:]*:/, '')))],
        lists: args.lists || onlyFiles,
        alters: args.alters || args.printsAny || replacement.length > 0,
        recursive: hasPaths || onlyFiles || call.stdin === TERMINAL || call.stdin === SILENCE,
        matching,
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
    '-i -n -o -Q -r -s -S -w --ignore-case --literal --nocolor --nogroup --noheading': flag('alters'),
    '-v': flag('inverts'),
    '-A -B -C -m -G --depth --ignore --ignore-dir --type': text,
    '-l -L': flag('lists'),
    '-c': flag('counts'),
  },
  operands: { operands: many() },
  effects: (args, call) =>
    searching(
      {
        ...args,
        patterns: [],
        patternFiles: [],
        globs: [],
        recursive: true,
        matching: { inverts: args.inverts, showsContext: true },
      },
      call,
    ),
  examples: { 'ag todo src': [search('src', { recursive: true })] },
});
