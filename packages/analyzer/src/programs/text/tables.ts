import { inert, many, path, pathOrStdin, program, read, subcommand, text, write } from '../../spec/index.ts';

/** None of these writes. A letter that takes a value in only some of them is a flag here, so its value counts as a file. */
export const csvkit = program('csvcut csvformat csvgrep csvjoin csvjson csvlook csvsort csvstack csvstat in2csv', {
  options: {
    [`-a -b -f -H -i -I -l -n -r -S -t -T -x --count --csv --json --left --linenumbers --max --mean --median --min --names
    --no-header-row --no-inference --nulls --outer --reverse --right --sum --tabs --type --unique`]: inert,
    [`-c -C -d -D -e -K -m -q -y --columns --delimiter --encoding --format --indent --match --max-column-width --max-columns
    --max-rows --not-columns --regex --sheet --skip-lines`]: text,
  },
  operands: { files: many(pathOrStdin('read')) },
  examples: { 'csvcut -c 1,2 a.csv | csvlook': [read('a.csv')] },
});

export const xsv = program('xsv qsv', {
  subcommands: {
    'cat count flatten fmt frequency headers sample search select slice sort stats table': subcommand({
      options: {
        '-i -j -n -N -R -v --everything --ignore-case --just-names --no-headers --numeric --reverse': inert,
        '-d -e -l -s --delimiter --end --len --limit --select --start': text,
        '-o --output': path('write'),
      },
      operands: { words: many(pathOrStdin('read')) },
    }),
  },
  examples: { 'xsv stats a.csv -o b.csv': [read('a.csv'), write('b.csv')] },
});

export const datamash = program('datamash', {
  options: {
    '-f -H -i -s -W --full --header-in --header-out --headers --narm --sort --whitespace': inert,
    '-g -R -t --field-separator --group --round': text,
  },
  operands: { operations: many() },
  examples: { 'datamash -t, mean 2 < a.csv': [read('a.csv')] },
});
