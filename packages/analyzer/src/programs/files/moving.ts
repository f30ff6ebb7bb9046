import { baseName, join } from '../../paths/path.ts';
import { emptiesMany, overwritesMany } from '../../spec/bulk.ts';
import {
  ANY,
  attachedText,
  type Claims,
  changeSystem,
  create,
  flag,
  inert,
  inspect,
  many,
  program,
  read,
  text,
  transfer,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { modeClaims } from './modes.ts';

const NULL_DEVICE = '/dev/null';

interface Transfer {
  readonly paths: readonly Word[];
  readonly folder: readonly Word[];
  readonly recursive?: boolean;
}

/** `SOURCE... DESTINATION`, or `-t FOLDER SOURCE...`. */
function transferring(how: 'copy' | 'move' | 'link', { paths, folder, recursive }: Transfer): Claims {
  const [only] = paths;
  if (folder.length === 0 && paths.length < 2) {
    // One glob can be both the sources and the destination.
    if (only && how === 'link') return transfer(how, only, baseName(only.text));
    return only && [unknown('operand', only), transfer(how, only, only, { recursive })];
  }
  const sources = folder.length > 0 ? paths : paths.slice(0, -1);
  const given = folder.at(-1) ?? paths.at(-1) ?? { text: '.' };
  const destination = folder.length > 0 || sources.length > 1 ? withText(given, join(given.text, '')) : given;
  return sources.map((source) => [
    transfer(how, source, destination, recursive ? { recursive } : undefined),
    how !== 'move' && overwritesMany(destination, { text: ANY, file: source.text }),
    how === 'move' && given.text === NULL_DEVICE && changeSystem('settings', `${NULL_DEVICE}, replaced by a file`),
  ]);
}

const SHARED = {
  [`-f -i -n -T -v --force --interactive --no-clobber --no-target-directory --verbose -b -Z
  --strip-trailing-slashes`]: inert,
  '--backup --update': attachedText,
  // The suffix may make a backup's name anything.
  '-S --suffix': valued((suffix) => !/^[\w.~-]+$/.test(suffix.text) && unknown('operand', suffix)),
  '-t --target-directory': values('folder'),
};

export const cp = program('cp gcp', {
  options: {
    ...SHARED,
    [`-c -d -H -L -p -P -u -x -X --dereference --no-dereference --remove-destination --attributes-only
    --one-file-system`]: inert,
    '--preserve --reflink': attachedText,
    '--no-preserve --sparse': text,
    '-a -r -R --archive --recursive': flag('recursive'),
    '--parents': flag('keepsPaths'),
    '-l -s --link --symbolic-link': flag('links'),
  },
  operands: { paths: many() },
  effects: (args) => [
    transferring('copy', args),
    args.links && transferring('link', args),
    args.keepsPaths && withParents(args),
  ],
  examples: {
    'cp a.txt b.txt': [read('a.txt'), write('b.txt')],
    'cp a.txt b.txt /tmp': [read('a.txt'), read('b.txt'), write('/tmp/a.txt'), write('/tmp/b.txt')],
    'cp -r src lib': [read('src', { recursive: true }), write('lib', { recursive: true })],
  },
});

/** `--parents` adds the whole of a source's path to the folder, `..` and all. */
function withParents({ paths, folder, recursive }: Transfer): Claims {
  const [sources, into] = folder.length > 0 ? [paths, folder.at(-1)] : [paths.slice(0, -1), paths.at(-1)];
  return into && sources.map((source) => write(withText(source, `${into.text}/${source.text}`), { recursive }));
}

export const mv = program('mv gmv', {
  options: { ...SHARED, '-u': inert },
  operands: { paths: many() },
  effects: (args) => transferring('move', args),
  examples: { 'mv -t lib a.txt': [transfer('move', 'a.txt', 'lib/a.txt')] },
});

export const ln = program('ln gln link', {
  options: {
    ...SHARED,
    '-F -h -L -P --no-dereference': inert,
    '-s --symbolic': flag('symbolic'),
    '-r --relative': flag('fromHere'),
  },
  operands: { paths: many() },
  effects: (args, call) => {
    const targets = args.folder.length > 0 || args.paths.length < 2 ? args.paths.length : args.paths.length - 1;
    const isFromHere = !args.symbolic || args.fromHere;
    const paths = args.paths.map((path, index) =>
      isFromHere && index < targets ? withText(path, call.locate(path)) : path,
    );
    // Through a hard link, a write in the workspace changes the other file, and no path shows it.
    return [
      transferring('link', { ...args, paths }),
      !args.symbolic && paths.slice(0, targets).map((path) => create(path)),
    ];
  },
  examples: {
    'ln -s ../a.txt lib/b.txt': [inspect('a.txt'), write('lib/b.txt')],
    'ln -s /etc e && cat e/hosts': [inspect('/etc'), write('e'), read('/etc/hosts')],
    'ln /etc/hosts h.txt': [inspect('/etc/hosts'), write('h.txt'), create('/etc/hosts')],
  },
});

export const installFiles = program('install ginstall', {
  options: {
    ...SHARED,
    '-c -C -D -p -s --compare --preserve-timestamps --strip': inert,
    '-g -o --group --owner': text,
    '-m --mode': valued(modeClaims),
    '-d --directory': flag('makesFolders'),
  },
  operands: { paths: many() },
  effects: (args) =>
    args.makesFolders ? args.paths.map((path) => create(path, { folder: 'any' })) : transferring('copy', args),
  examples: { 'install -m 755 a.sh /usr/local/bin/': [read('a.sh'), write('/usr/local/bin/a.sh')] },
});

export const dd = program('dd gdd', {
  syntax: 'no-options',
  operands: {
    settings: many(
      valued((word) => {
        const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(word.text) ?? [];
        const file = withText(word, value);
        if (name === 'if') return read(file);
        if (name === 'of') return [write(file, { opensFirst: true }), emptiesMany(file)];
        return (name === undefined || word.splits) && unknown('operand', word);
      }),
    ),
  },
  examples: { 'dd if=/dev/zero of=/dev/sda bs=1M': [write('/dev/sda')] },
});
