import { inert, many, pathOrStdin, program, read, text, unknown, valued } from '../../spec/index.ts';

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
