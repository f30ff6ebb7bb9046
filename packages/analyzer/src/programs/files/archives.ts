import { join } from '../../paths/path.ts';
import {
  attachedText,
  type Claims,
  code,
  decodes,
  flag,
  hostClaim,
  inert,
  many,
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
  transfer,
  tree,
  unknown,
  unresolved,
  valued,
  values,
  type Word,
  type WordLike,
  withText,
  write,
} from '../../spec/index.ts';

/** An archive can hold any name, so everything below the folder may change. */
function extractsTo(folder: WordLike = '.'): Claims {
  return write(folder, { recursive: true });
}

const runsShell = valued((word) => code('sh', withText(word, word.text.replace(/^exec=/, '')), { stdin: SILENCE }));

export const tar = program('tar gtar bsdtar', {
  options: {
    [`-a -h -j -J -k -m -o -p -S -v -z -Z --auto-compress --bzip2 --dereference --exclude-vcs --exclude-vcs-ignores --gunzip
    --gzip --keep-old-files --no-recursion --no-same-owner --no-same-permissions --no-xattrs --numeric-owner --one-file-system
    --overwrite --preserve-permissions --skip-old-files --totals --verbose --wildcards --xz --zstd`]: inert,
    '--checkpoint': attachedText,
    '--exclude --format --group --mtime --owner --sort --strip --strip-components --warning': text,
    '-X --exclude-from': path('use'),
    '-c -r -u --append --create --update': flag('packs'),
    '-x --extract --get': flag('extracts'),
    '-t -d --compare --list': flag('lists'),
    '-O --to-stdout': flag('toStdout'),
    '--remove-files': flag('removes'),
    '-f --file': values('archive'),
    '-C --directory': values('folders'),
    '-T --files-from': values('listed', pathOrStdin('read')),
    '-I -F --checkpoint-action --info-script --rsh-command --to-command --use-compress-program': runsShell,
  },
  operands: { words: many() },
  effects: (args) => {
    // The old form, `tar xzf a.tar`, has its letters and then their values.
    const isOldForm = !args.packs && !args.extracts && !args.lists;
    const letters = isOldForm ? (args.words[0]?.text ?? '') : '';
    const words = args.words.slice(isOldForm ? 1 : 0);
    const [archives, folders] = [[...args.archive], [...args.folders]];
    for (const letter of letters.replace(/[^fC]/g, ''))
      (letter === 'f' ? archives : folders).push(...words.splice(0, 1));
    const files = archives.filter(({ text }) => text !== '-');
    const inFolders = (word: Word): Word[] =>
      folders.length === 0 || word.text.startsWith('/')
        ? [word]
        : folders.map((folder) => withText(word, join(folder.text, word.text)));
    const members = [...words.flatMap(inFolders), ...args.listed.map(() => unresolved('(the listed files)'))];
    const packs = args.packs || /[cru]/.test(letters);
    const extracts = (args.extracts || letters.includes('x')) && !args.toStdout && !letters.includes('O');
    return [
      !/^[acCfhjJkmOoprtuvxzZ]*$/.test(letters) && unknown('option', letters),
      files.map((file) =>
        /^[^/]+:/.test(file.text)
          ? hostClaim(file.text.split(':', 1)[0] ?? '', 'send')
          : packs
            ? write(file)
            : read(file),
      ),
      packs &&
        members.map((member) => [
          read(member, { recursive: true }),
          args.removes && remove(member, { recursive: true }),
        ]),
      extracts ? (folders.length > 0 ? folders : ['.']).map(extractsTo) : !packs && decodes(),
    ];
  },
  examples: {
    'tar -czf a.tgz src': [write('a.tgz'), read('src', { recursive: true })],
    'tar xzf a.tgz -C /opt': [read('a.tgz'), write('/opt', { recursive: true })],
    'tar -tf a.tar': [read('a.tar')],
    "tar -tf a.tar --checkpoint-action='exec=rm b'": [read('a.tar'), remove('b')],
  },
});

export const zip = program('zip', {
  options: {
    '-NUM -D -j -o -q -u -v -X -y -FS': inert,
    '-r': flag('recursive'),
    '-m': flag('removes'),
    '-x -i --exclude --include': rest('patterns'),
    '-TT --unzip-command': runsShell,
  },
  operands: { archive: one(pathOrStdin('write')), members: many() },
  effects: ({ members, recursive, removes, patterns }) => [
    members.map((member) => [read(member, { recursive }), removes && remove(member, { recursive })]),
    patterns.map((word) => /^-[^xi]/.test(word.text) && unknown('option', word)),
  ],
  examples: { "zip -r a.zip src -x '*.map'": [write('a.zip'), read('src', { recursive: true })] },
});

export const unzip = program('unzip zipinfo', {
  options: {
    '-1 -a -j -n -o -q -u -x': inert,
    '-P': text,
    '-c -l -p -t -v -Z': flag('onlyShows'),
    '-d': values('folder'),
  },
  operands: { archive: one(path('read')), members: many() },
  effects: ({ onlyShows, folder }, call) =>
    onlyShows || call.program === 'zipinfo' ? decodes() : extractsTo(folder.at(-1)),
  examples: {
    'unzip -l a.zip': [read('a.zip')],
    'unzip -o a.zip -d lib': [read('a.zip'), write('lib', { recursive: true })],
  },
});

const SEVEN_ZIP = { '-y -r -bd -ao* -mx* -t* -p*': inert, '-o*': values('folder') };

export const sevenZip = program('7z 7za 7zz', {
  subcommands: {
    'l t': subcommand({ options: SEVEN_ZIP, operands: { archive: one(path('read')), members: many() } }),
    'x e': subcommand({
      options: SEVEN_ZIP,
      operands: { archive: one(path('read')), members: many() },
      effects: ({ folder }) => extractsTo(folder.at(-1)),
    }),
    'a u': subcommand({ options: SEVEN_ZIP, operands: { archive: one(path('write')), members: many(tree('read')) } }),
  },
  examples: { '7z x a.7z -olib': [read('a.7z'), write('lib', { recursive: true })] },
});

const COMPRESSED = /\.(gz|bz2|xz|zst|lz4|lzma)$/;

export const compressors = program(
  'gzip gunzip pigz bzip2 bunzip2 xz unxz zstd unzstd zcat gzcat bzcat xzcat zstdcat',
  {
    options: {
      '-NUM -f -n -N -q -v -z --best --fast --force --quiet --verbose -T*': inert,
      '-d --decompress': flag('expands'),
      '-k --keep': flag('keeps'),
      '-c -l -t --list --stdout --test': flag('onlyShows'),
      '-r --recursive': flag('recursive'),
    },
    operands: { files: many() },
    effects: ({ files, expands, keeps, onlyShows, recursive }, { program }) => {
      const decompresses = expands || /un|cat/.test(program);
      const named = files.filter(({ text }) => text !== '-');
      if (onlyShows || program.endsWith('cat') || named.length === 0)
        return [named.map((file) => read(file, { recursive })), decompresses && decodes()];
      const ending = program.startsWith('b') ? '.bz2' : program === 'xz' ? '.xz' : program === 'zstd' ? '.zst' : '.gz';
      return named.map((file) => {
        const result = withText(file, decompresses ? file.text.replace(COMPRESSED, '') : file.text + ending);
        return keeps ? [read(file, { recursive }), write(result)] : transfer('move', file, result, { recursive });
      });
    },
    examples: {
      'zcat a.gz': [read('a.gz')],
      'gzip -k a.txt': [read('a.txt'), write('a.txt.gz')],
      'gunzip a.txt.gz': [transfer('move', 'a.txt.gz', 'a.txt')],
    },
  },
);
