import {
  type Call,
  type Claims,
  code,
  decodes,
  discard,
  flag,
  globText,
  inert,
  linesOf,
  many,
  means,
  one,
  path,
  pathOrStdin,
  program,
  read,
  remove,
  rest,
  SILENCE,
  subcommand,
  text,
  textOf,
  tree,
  unknown,
  unpack,
  valued,
  values,
  type Word,
  type WordLike,
  withText,
  write,
} from '../../spec/index.ts';

/**
 * An archive can hold any name, so everything below the folder may change. Members that are named surely do.
 * With `keepsOld`, no file that is there is replaced.
 */
export function extractsTo(folder: WordLike = '.', members: readonly Word[] = [], keepsOld = false): Claims {
  const named = members.map(({ text }) => `${textOf(folder)}/${globText(text)}`);
  if (keepsOld) return write(folder, { recursive: true });
  return named.length === 0
    ? unpack(folder)
    : [write(folder, { recursive: true }), named.map((path) => (/\.\w+$/.test(path) ? write(path) : unpack(path)))];
}

/** Unpacking `git archive` where it was made puts every committed file back, as `git checkout .` does. */
export function revertsEdits(archive: WordLike | undefined, folder: WordLike, call: Call): Claims {
  const { taint } = archive === undefined || textOf(archive) === '-' ? call.stdin : call.contentOf(archive);
  return taint?.committed === call.locate(folder) && discard('edits', folder);
}

export const runsShell = valued((word) =>
  code('sh', withText(word, word.text.replace(/^exec=/, '')), { stdin: SILENCE }),
);

export const zip = program('zip', {
  options: {
    '-NUM -D -j -o -q -u -v -X -y -FS --quiet --verbose --junk-paths --symlinks --update': inert,
    '-r --recurse-paths': flag('recursive'),
    '-m --move': flag('removes'),
    '-@': flag('namesOnStdin'),
    '-x -i --exclude --include': rest('patterns'),
    '-TT --unzip-command': runsShell,
  },
  operands: { archive: one(pathOrStdin('write')), members: many() },
  effects: ({ members, recursive, removes, namesOnStdin, patterns }, { stdin }) => [
    [...members, ...(namesOnStdin ? linesOf(stdin) : [])].map((member) => [
      read(member, { recursive }),
      removes && remove(member, { recursive }),
    ]),
    patterns.map((word) => /^-[^xi]/.test(word.text) && unknown('option', word)),
  ],
  examples: { "zip -r a.zip src -x '*.map'": [write('a.zip'), read('src', { recursive: true })] },
});

export const unzip = program('unzip zipinfo', {
  options: {
    '-1 -a -j -o -q -u': inert,
    '-n': flag('keepsOld'),
    '-x': flag('excludes'),
    '-P': text,
    '-:': means(extractsTo('..')),
    '-c -l -p -t -v -Z': flag('onlyShows'),
    '-d': values('folder'),
  },
  operands: { archive: one(path('read')), members: many() },
  effects: ({ archive, onlyShows, folder, members, excludes, keepsOld }, call) =>
    onlyShows || call.program === 'zipinfo'
      ? decodes()
      : [
          extractsTo(folder.at(-1), excludes ? [] : members, keepsOld),
          revertsEdits(archive, folder.at(-1) ?? '.', call),
        ],
  examples: {
    'unzip -l a.zip': [read('a.zip')],
    'unzip -n a.zip': [read('a.zip'), write('.', { recursive: true })],
    'unzip -o a.zip -d lib': [read('a.zip'), unpack('lib')],
  },
});

const SEVEN_ZIP = { '-y -r -ba -bd -slt -ao* -mx* -t* -p*': inert, '-o*': values('folder') };

export const sevenZip = program('7z 7za 7zz', {
  subcommands: {
    'l t': subcommand({ options: SEVEN_ZIP, operands: { archive: one(path('read')), members: many() } }),
    'x e': subcommand({
      options: SEVEN_ZIP,
      operands: { archive: one(path('read')), members: many() },
      effects: ({ folder, members }) => extractsTo(folder.at(-1), members),
    }),
    'a u': subcommand({
      options: { ...SEVEN_ZIP, '-sdel': flag('removes') },
      operands: { archive: one(path('write')), members: many(tree('read')) },
      effects: ({ members, removes }) => removes && members.map((member) => remove(member, { recursive: true })),
    }),
  },
  examples: { '7z x a.7z -olib': [read('a.7z'), unpack('lib')] },
});

export const cpio = program('cpio', {
  options: {
    '-0 -a -d -m -u -v --make-directories --null --preserve-modification-time --quiet --verbose': inert,
    '-H --format': text,
    '--no-absolute-filenames': flag('staysInFolder'),
    '-i --extract': flag('extracts'),
    '-t --list': flag('lists'),
    '-o -p --create --pass-through': flag('packs'),
  },
  operands: { words: many() },
  effects: ({ words, packs, extracts, lists, staysInFolder }, { stdin }) => {
    if (packs) return [linesOf(stdin).map((file) => read(file)), words.map((folder) => extractsTo(folder))];
    return (
      extracts &&
      !lists && [extractsTo('.', words), !staysInFolder && unknown('operand', 'absolute names in the archive')]
    );
  },
  examples: { 'echo a | cpio -pd lib': [read('a'), unpack('lib')], 'cpio -it': [] },
});
