import {
  attachedText,
  flag,
  hasUnknown,
  inert,
  many,
  optional,
  type Program,
  passes,
  pathOrStdin,
  prints,
  program,
  read,
  search,
  secret,
  streamed,
  TOKEN,
  text,
  valued,
  values,
  write,
} from '../../spec/index.ts';
import { NUMBERED_LINE } from './searching.ts';
import { keepsLines } from './viewers.ts';

/** A program that only prints its files, in some form. `flags` take no value and `settings` take one. */
function filter(names: string, flags: string, settings = ''): Program {
  const [name] = names.split(' ');
  return program(names, {
    harmlessOptions: true,
    // What takes a value on one system may not on another, as with `column -n`, and then the value is a file.
    options: { [flags]: inert, [settings]: valued((word) => passes([word])) },
    operands: { files: many(pathOrStdin('read')) },
    examples: { [`${name} a`]: [read('a')] },
  });
}

export const nl = filter(
  'nl',
  '-p',
  `-b -d -f -h -i -l -n -s -v -w --body-numbering --number-format --number-width --line-increment
  --number-separator --starting-line-number`,
);
export const cut = program('cut gcut', {
  harmlessOptions: true,
  options: {
    '-n -s -w -z --complement --only-delimited --zero-terminated': flag('alters'),
    '-b -c --bytes --characters --output-delimiter': text,
    '-d --delimiter': values('delimiter'),
    '-f --fields': values('fields'),
  },
  operands: { files: many(pathOrStdin('read')) },
  effects: ({ files, alters, delimiter, fields }, { stdin }) => {
    const takesLineNumbers =
      stdin.text === NUMBERED_LINE && delimiter.at(-1)?.text === ':' && fields.at(-1)?.text === '1';
    return takesLineNumbers && files.length === 0 && !alters && prints(`${TOKEN}\n`);
  },
  examples: { 'n=$(grep -n x a | head -1 | cut -d: -f1); sed -n "$n,$((n + 9))p" a': [search('a'), read('a')] },
});
export const paste = filter('paste', '-s -z --serial', '-d --delimiters');
export const joinLines = filter(
  'join',
  '-i -z --header --ignore-case --nocheck-order --check-order',
  '-1 -2 -a -e -j -o -t -v',
);
export const comm = filter('comm', '-NUM -i -z --check-order --nocheck-order --total', '--output-delimiter');
export const column = filter(
  'column',
  '-d -e -J -L -t -x --json --keep-empty-lines --table --table-noheadings',
  `-c -N -o -R -s --output-separator --separator -H -l -n -O -T -W --output-width --table-columns --table-hide
  --table-right`,
);
export const wrap = filter('fold fmt', '-NUM -b -c -s -t -u --spaces', '-g -p -w --width');
export const tabs = filter('expand unexpand', '-NUM -a -i', '-t --tabs');
export const reverse = filter('tac rev tsort', '-b -r', '-s');
export const pr = filter('pr', '-NUM -a -d -m -n -t -T', '-h -l -o -w -W');
export const od = filter(
  'od',
  '-a -b -c -d -f -h -i -l -o -s -v -w* -x',
  '-A -j -N -t --address-radix --format --endian --read-bytes --skip-bytes',
);
export const hexdump = filter('hexdump hd', '-b -c -C -d -o -v -x', '-e -n -s');
export const strings = filter('strings', '-NUM -a -d -f -o -w --all', '-e -n -t --bytes --encoding --radix');
export const cmp = filter('cmp', '-b -l -s --quiet --silent --verbose --print-bytes', '-i -n --bytes --ignore-initial');
export const diff3 = filter('diff3', '-3 -a -A -e -E -m -T -x -X --merge --text', '-L --label');
export const diffstat = filter('diffstat', '-b -c -C -k -l -m -q -s -t -u', '-f -p -w');
export const pv = filter('pv', '-a -b -e -f -l -n -p -q -r -t', '-i -L -N -s');

export const uniq = program('uniq', {
  options: {
    '-d -D -i -u -z --ignore-case --repeated --unique': inert,
    '-c --count': flag('counts'),
    '--all-repeated --group': attachedText,
    '-f -s -w --check-chars --skip-chars --skip-fields': text,
  },
  operands: { input: optional(pathOrStdin('read')), output: optional(streamed) },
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

export const envsubst = program('envsubst', {
  operands: { names: optional() },
  effects: ({ names }, call) => {
    const template = (names ?? call.stdin).text;
    if (hasUnknown(template)) return secret('show', 'the environment');
    return [...template.matchAll(/\$\{?(\w+)/g)].map(
      ([, name = '']) => call.variable(name).taint?.secret !== undefined && secret('show', name),
    );
  },
  examples: { "envsubst '$LANG'": [], "envsubst '$GH_TOKEN'": [secret('show', 'GH_TOKEN')] },
});
