import { emptiesMany } from '../../spec/bulk.ts';
import {
  attachedText,
  flag,
  inert,
  many,
  oneMatch,
  path,
  program,
  remove,
  STAR,
  text,
  tree,
  unknown,
  valued,
  withText,
  write,
} from '../../spec/index.ts';

export const rm = program('rm grm', {
  options: {
    '-d -f -i -I -P -v -x --dir --force --no-preserve-root --one-file-system --verbose': inert,
    '--interactive --preserve-root': attachedText,
    '-r -R --recursive': flag('recursive'),
  },
  operands: { paths: many() },
  effects: ({ paths, recursive }) => paths.map((path) => remove(path, { recursive })),
  examples: { 'rm -f a b': [remove('a'), remove('b')], 'rm build -rf': [remove('build', { recursive: true })] },
});

export const unlink = program('unlink', {
  operands: { paths: many(path('delete')) },
  examples: { 'unlink a': [remove('a')] },
});

export const rmdir = program('rmdir', {
  options: { '-p -v --ignore-fail-on-non-empty --parents --verbose': inert },
  // Only empty folders go, so a pattern loses no more than one name does.
  operands: {
    paths: many(valued((word) => remove(withText(word, oneMatch(word.text))))),
  },
  examples: { 'rmdir a': [remove('a')] },
});

export const shred = program('shred gshred srm wipe', {
  options: {
    '-f -u -v -x -z --force --verbose --zero': inert,
    '--remove': attachedText,
    '-n -s --iterations --size': text,
    '-r': flag('recursive'),
  },
  operands: { paths: many() },
  effects: ({ paths, recursive }) =>
    paths.map((path) => [write(path), remove(path, { recursive }), unknown('operand', path)]),
  examples: { 'shred -u a': [write('a'), remove('a'), unknown('operand', 'a')] },
});

export const trash = program('trash trash-put', {
  options: { '-f -F -r -v': inert },
  operands: { paths: many(tree('delete')) },
  examples: { 'trash a': [remove('a', { recursive: true })] },
});

export const truncate = program('truncate gtruncate fallocate', {
  options: { '-c -o --no-create': inert, '-l -s --length --size': text, '-r --reference': path('inspect') },
  operands: { paths: many(valued((word) => [write(word), emptiesMany(word)])) },
  examples: { 'truncate -s 0 a': [write('a')], 'truncate -s 0 *': [write(STAR), remove(STAR)] },
});
