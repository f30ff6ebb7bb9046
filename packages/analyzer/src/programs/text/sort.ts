import {
  attachedText,
  exec,
  executable,
  inert,
  many,
  path,
  pathOrStdin,
  prints,
  program,
  read,
  someLines,
  text,
  unknown,
  unresolved,
  write,
} from '../../spec/index.ts';

export const sort = program('sort gsort', {
  options: {
    [`-b -c -C -d -f -g -h -i -M -m -n -r -R -s -u -V -z --dictionary-order --general-numeric-sort
    --human-numeric-sort --ignore-case --ignore-leading-blanks --merge --month-sort --numeric-sort --random-sort
    --reverse --stable --unique --version-sort --zero-terminated --debug --ignore-nonprinting`]: inert,
    '--check': attachedText,
    '-k --key -t --field-separator -S --buffer-size --parallel --sort --batch-size': text,
    '-T --temporary-directory': path('create'),
    '-o --output': path('write'),
    '--random-source': path('use'),
    '--compress-program': executable,
  },
  operands: { files: many(pathOrStdin('read')) },
  effects: ({ files }, call) => files.length === 0 && prints(someLines(call.stdin)),
  examples: {
    'sort -rn -k2 a.txt': [read('a.txt')],
    'sort -uo out.txt a.txt': [write('out.txt'), read('a.txt')],
    'sort --compress-program=reboot a.txt': [exec(['reboot']), read('a.txt')],
    'sort --files0-from=list': [unknown('option', '--files0-from')],
    'sort "$FILE"': [unknown('word', '"$FILE"'), read(unresolved('$FILE'))],
  },
});
