import {
  ANY,
  flag,
  inert,
  many,
  one,
  optional,
  type Program,
  path,
  pathOrStdin,
  prints,
  program,
  read,
  secret,
  TOKEN,
  text,
  unknown,
  valued,
  withText,
  write,
} from '../../spec/index.ts';
import { keepsLines } from './viewers.ts';

/** A program that only prints its files, in some form. `flags` take no value and `settings` take one. */
function filter(names: string, flags: string, settings = ''): Program {
  const [name] = names.split(' ');
  return program(names, {
    harmlessOptions: true,
    options: { [flags]: inert, [settings]: text },
    operands: { files: many(pathOrStdin('read')) },
    examples: { [`${name} a`]: [read('a')] },
  });
}

export const nl = filter('nl', '-p', '-b -d -f -h -i -l -n -s -v -w --body-numbering --number-format --number-width');
export const cut = filter(
  'cut gcut',
  '-n -s -w -z --complement --only-delimited',
  '-b -c -d -f --bytes --characters --delimiter --fields --output-delimiter',
);
export const paste = filter('paste', '-s -z --serial', '-d --delimiters');
export const joinLines = filter('join', '-i -z --header --ignore-case --nocheck-order', '-1 -2 -a -e -j -o -t -v');
export const comm = filter('comm', '-NUM -i -z --check-order --nocheck-order --total', '--output-delimiter');
export const column = filter('column', '-e -J -n -t -x --table', '-c -N -o -R -s --output-separator --separator');
export const wrap = filter('fold fmt', '-NUM -b -c -s -t -u --spaces', '-g -p -w --width');
export const tabs = filter('expand unexpand', '-NUM -a -i', '-t --tabs');
export const reverse = filter('tac rev tsort', '-b -r', '-s');
export const pr = filter('pr', '-NUM -a -d -m -n -t -T', '-h -l -o -w -W');
export const od = filter('od', '-a -b -c -d -f -h -i -l -o -s -v -w* -x', '-A -j -N -t --address-radix --format');
export const hexdump = filter('hexdump hd', '-b -c -C -d -o -v -x', '-e -n -s');
export const strings = filter('strings', '-NUM -a -d -f -o -w --all', '-e -n -t --bytes');
export const cmp = filter('cmp', '-b -l -s --quiet --silent --verbose', '-i -n --bytes');
export const pagers = program('less more most', {
  options: { '-E -F -i -M -n -N -r -R -s -S -X': inert },
  // A word such as `+!command` is run at the start.
  operands: {
    files: many(
      valued((word) =>
        word.text.startsWith('+') ? !/^\+(\d+|[FG])$/.test(word.text) && unknown('option', word) : read(word),
      ),
    ),
  },
  examples: { 'less +G a': [read('a')], "less '+!x' a": [unknown('option', '+!x'), read('a')] },
});

export const bat = program('bat batcat', {
  options: {
    '-A -n -p -P --number --plain --show-all': inert,
    '-l -r --color --language --line-range --paging --style --theme': text,
  },
  operands: { files: many(pathOrStdin('read')) },
  examples: { 'bat -p a': [read('a')] },
});

export const uniq = program('uniq', {
  options: {
    '-d -D -i -u -z --ignore-case --repeated --unique': inert,
    '-c --count': flag('counts'),
    '-f -s -w': text,
  },
  operands: { input: optional(pathOrStdin('read')), output: optional(pathOrStdin('write')) },
  effects: ({ input, counts }, call) => !counts && keepsLines(input ? [input] : [], call),
  examples: { 'uniq -c a b': [read('a'), write('b')] },
});

export const tr = program('tr', {
  harmlessOptions: true,
  options: { '-c -C -s -t -u --complement --squeeze-repeats': inert, '-d --delete': flag('deletes') },
  operands: { sets: many() },
  effects: ({ sets: [from, to], deletes }, { stdin }) => {
    const isNumber = stdin.text === `${TOKEN}\n`;
    if (deletes) return isNumber && prints(stdin);
    return (
      from?.text === '\\n' &&
      /^( |\\0)$/.test(to?.text ?? '') &&
      stdin.partial &&
      !stdin.text.includes(' ') &&
      prints(stdin)
    );
  },
  examples: { 'tr -d x': [] },
});

export const tee = program('tee', {
  options: { '-i -p --ignore-interrupts': inert, '-a --append': flag('append') },
  operands: { files: many() },
  effects: ({ files, append }, { stdin }) => [
    files.map((file) => write(file, { append, content: stdin })),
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
    '-r -z': inert,
    '-e': flag('echoes'),
    '-i -n --head-count --input-range': text,
    '-o --output': path('write'),
  },
  operands: { words: many() },
  effects: ({ words, echoes }) => !echoes && words.map((word) => read(word)),
  examples: { 'shuf -n1 a': [read('a')] },
});

export const split = program('split', {
  options: {
    '-d -e -x --numeric-suffixes --verbose': inert,
    '-a -b -C -l -n --additional-suffix --bytes --lines --number': text,
  },
  operands: { input: optional(pathOrStdin('read')), prefix: optional() },
  effects: ({ prefix = { text: 'x' } }) => write(withText(prefix, prefix.text + TOKEN)),
  examples: { 'split -l 10 a part-': [read('a'), write(`part-${TOKEN}`)] },
});

export const iconv = program('iconv', {
  options: { '-c -l -s --list': inert, '-f -t --from-code --to-code': text, '-o --output': path('write') },
  operands: { files: many(pathOrStdin('read')) },
  examples: { 'iconv -f latin1 -o b a': [read('a'), write('b')] },
});

export const lineEnds = program('dos2unix unix2dos', {
  options: { '-f -k -q -v': inert },
  operands: { files: many(path('write')) },
  examples: { 'dos2unix a': [write('a')] },
});

export const envsubst = program('envsubst', {
  operands: { names: optional() },
  effects: ({ names }, call) => {
    const template = (names ?? call.stdin).text;
    if (template.includes(ANY)) return secret('show', 'the environment');
    return [...template.matchAll(/\$\{?(\w+)/g)].map(
      ([, name = '']) => call.variable(name).taint?.secret !== undefined && secret('show', name),
    );
  },
  examples: { "envsubst '$LANG'": [], "envsubst '$GH_TOKEN'": [secret('show', 'GH_TOKEN')] },
});
