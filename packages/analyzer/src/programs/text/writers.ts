import { overwritesMany } from '../../spec/bulk.ts';
import {
  attachedText,
  flag,
  inert,
  many,
  one,
  optional,
  path,
  pathOrStdin,
  prints,
  program,
  read,
  streamed,
  TOKEN,
  text,
  values,
  withText,
  write,
} from '../../spec/index.ts';

export const tee = program('tee', {
  options: { '-i -p --ignore-interrupts': inert, '--output-error': attachedText, '-a --append': flag('append') },
  operands: { files: many() },
  effects: ({ files, append }, { stdin }) => [
    files.map((file) => [
      write(file, { append, opensFirst: true, content: stdin }),
      !append && overwritesMany(file, stdin),
    ]),
    prints(stdin),
  ],
  examples: { 'tee -a a b': [write('a'), write('b')] },
});

export const sponge = program('sponge', {
  operands: { file: one(path('write')) },
  examples: { 'sponge a': [write('a')] },
});

export const shuf = program('shuf', {
  options: {
    '-r -z --repeat --zero-terminated': inert,
    '-e --echo': flag('echoes'),
    '--random-source': path('use'),
    '-i -n --head-count --input-range': text,
    '-o --output': path('write'),
  },
  operands: { words: many() },
  effects: ({ words, echoes }) => !echoes && words.map((word) => read(word)),
  examples: { 'shuf -n1 a': [read('a')] },
});

export const split = program('split', {
  options: {
    '-d -e -u -x --elide-empty-files --verbose': inert,
    '--hex-suffixes --numeric-suffixes': attachedText,
    '-a -b -C -l -n --additional-suffix --bytes --lines --number -t --line-bytes --separator --suffix-length': text,
  },
  operands: { input: optional(pathOrStdin('read')), prefix: optional() },
  effects: ({ prefix = { text: 'x' } }) => write(withText(prefix, prefix.text + TOKEN)),
  examples: { 'split -l 10 a part-': [read('a'), write(`part-${TOKEN}`)] },
});

export const iconv = program('iconv', {
  options: {
    '-c -l -s --list --verbose': inert,
    '-f -t --from-code --to-code': text,
    '-o --output': values('outputs'),
  },
  operands: { files: many(pathOrStdin('read')) },
  effects: ({ outputs }) => outputs.map((output) => streamed.claims?.(output)),
  examples: { 'iconv -f latin1 -o b a': [read('a'), write('b')] },
});

export const lineEnds = program('dos2unix unix2dos', {
  options: { '-f -k -q -v': inert, '-n --newfile': flag('inPairs') },
  operands: { files: many() },
  effects: ({ files, inPairs }) => files.map((file, index) => (inPairs && index % 2 === 0 ? read(file) : write(file))),
  examples: { 'dos2unix a': [write('a')] },
});

export const csplit = program('csplit', {
  options: {
    '-k -q -s -z --elide-empty-files --keep-files --quiet --suppress-matched': inert,
    '-n --digits': text,
    '-f --prefix': values('prefixes'),
  },
  operands: { input: one(pathOrStdin('read')), patterns: many() },
  effects: ({ prefixes }) => write(`${prefixes.at(-1)?.text ?? 'xx'}${TOKEN}`),
  examples: { 'csplit -f part- a /x/': [read('a'), write(`part-${TOKEN}`)] },
});
