import { join } from '../../paths/path.ts';
import {
  attached,
  create,
  flag,
  inert,
  literal,
  many,
  one,
  optional,
  path,
  prints,
  privilege,
  program,
  remove,
  TOKEN,
  text,
  valued,
  values,
} from '../../spec/index.ts';
import { modeClaims } from './modes.ts';

export const mkdir = program('mkdir gmkdir', {
  options: { '-v --verbose': inert, '-m --mode': valued(modeClaims), '-p --parents': flag('mayExist') },
  operands: { paths: many() },
  effects: ({ paths, mayExist }) => paths.map((path) => create(path, { folder: mayExist ? 'any' : 'new' })),
  examples: { 'mkdir -p a/b': [create('a/b')] },
});

export const touch = program('touch gtouch', {
  options: {
    '-a -c -h -m --no-create -f --no-dereference': inert,
    '-d -t --date --time': text,
    '-r --reference': path('inspect'),
  },
  operands: { paths: many(path('create')) },
  examples: { 'touch -d yesterday a': [create('a')] },
});

export const mktemp = program('mktemp gmktemp', {
  options: {
    '-q -u --dry-run --quiet': inert,
    '-d --directory': flag('isFolder'),
    '-t': flag('inTemp'),
    '-p': values('folder'),
    '--tmpdir': attached(values('folder')),
    '--suffix': values('suffix'),
  },
  operands: { template: optional() },
  effects: ({ template, isFolder, inTemp, folder, suffix }, call) => {
    const given = template?.text ?? 'tmp.XXX';
    const name =
      (given.includes('XXX') ? given.replace(/X{3,}(?!.*?XXX)/, TOKEN) : `${given}.${TOKEN}`) + (suffix[0]?.text ?? '');
    const parent = folder[0]?.text || literal(call.variable('TMPDIR')) || '/tmp';
    const path = inTemp || !template || folder.length > 0 ? join(parent, name) : name;
    return [create(path, isFolder ? { folder: 'any' } : undefined), prints(`${path}\n`)];
  },
  examples: { 'rm -r "$(mktemp -d)"': [create(`/tmp/tmp.${TOKEN}`), remove(`/tmp/tmp.${TOKEN}`, { recursive: true })] },
});

export const mkfifo = program('mkfifo', {
  options: { '-m --mode': text },
  operands: { paths: many(path('create')) },
  examples: { 'mkfifo -m 600 a': [create('a')] },
});

/** A device file is a way to a disk under an innocent name. */
export const mknod = program('mknod', {
  options: { '-m --mode': text },
  operands: { name: one(path('create')), type: one(), numbers: many() },
  effects: ({ type }) => type.text !== 'p' && privilege('a device file'),
  examples: { 'mknod d b 8 0': [create('d'), privilege('a device file')] },
});
