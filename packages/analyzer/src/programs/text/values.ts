import {
  attached,
  attachedText,
  changeSystem,
  code,
  create,
  flag,
  inert,
  many,
  path,
  prints,
  program,
  read,
  remove,
  TOKEN,
  text,
  unknown,
  valued,
} from '../../spec/index.ts';

const NUMERIC_FIELD = /%[-_0]?\d?[CdFgGHIjmMNsSTuUVwWyY]/g;

export const date = program('date gdate', {
  options: {
    '-R -u --rfc-email --universal --utc --debug': inert,
    '-j': flag('neverSets'),
    '-I --iso-8601': attachedText,
    '-d -r -v --date --reference --rfc-3339': text,
    // A format on macOS. GNU's reads a file, and prints each line that is not a date.
    '-f --file': valued((word) => !/%|^-$/.test(word.text) && read(word)),
    '-s --set': valued(() => changeSystem('settings', 'the clock')),
  },
  operands: { words: many() },
  effects: ({ words, neverSets }) =>
    words.map(({ text }) => {
      if (!text.startsWith('+')) return !neverSets && changeSystem('settings', 'the clock');
      const printed = text.slice(1).replace(NUMERIC_FIELD, TOKEN);
      return !printed.includes('%') && prints(`${printed}\n`);
    }),
  examples: {
    'touch "log-$(date +%F)"': [create(`log-${TOKEN}`)],
    'date 01010000': [changeSystem('settings', 'the clock')],
  },
});

export const numbers = program('seq expr uuidgen', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }) =>
    words.every(({ text }) => new RegExp(`^[\\d${TOKEN}+*/%-]+$`).test(text)) && prints(`${TOKEN}\n`),
  examples: { 'for n in $(seq 3); do touch "f$n"; done': [create(`f${TOKEN}`)] },
});

export const textOnly = program('yes ts getopt cal factor numfmt col tput figlet', {
  syntax: 'no-options',
  operands: { words: many() },
  examples: { 'yes n': [] },
});

export const bc = program('bc', {
  options: { '-l -q -s --mathlib --quiet': inert },
  operands: { files: many(path('read')) },
  examples: { 'echo 1+1 | bc -l': [] },
});

export const man = program('man info tldr', {
  options: {
    '-a -f -k -w --all --path --where': inert,
    '-s -S': text,
    '-P --pager': valued((word) => code('sh', word)),
    '-H --html': attached(valued((word) => [unknown('option', '--html'), code('sh', word)])),
  },
  operands: { pages: many(valued((word) => word.text.includes('/') && read(word))) },
  examples: { 'man shutdown': [], "man -P 'rm a' ls": [remove('a')] },
});
