import { emptiesByMistake } from '../../claims.ts';
import {
  ANY,
  concealed,
  inert,
  many,
  network,
  prints,
  program,
  read,
  remove,
  secret,
  text,
  UNKNOWN_TEXT,
  unknown,
  values,
  write,
} from '../../spec/index.ts';
import { awkFile, awkPrints, readAwkProgram } from './awk-program.ts';
import { madeFromInput, programText } from './program-text.ts';
import { editInPlace } from './sed.ts';

const NOT_A_FILE = /^([A-Za-z_]\w*=|-$)/;
const PRINTS_EVERY_LINE = /(^|[;}])\s*1;?\s*$|\bprint( \$0)?\s*;?\s*\}\s*$/;

export const awk = program('awk gawk mawk nawk', {
  syntax: 'posix',
  options: {
    [`-b -c -M -n -N -O -P -r -S -V --bignum --characters-as-bytes --csv --lint --non-decimal-data --optimize --posix
      --re-interval --sandbox --traditional --use-lc-numeric`]: inert,
    '-F --field-separator': text,
    '-v --assign': values('assignments'),
    '-e --source': values('sources'),
    '-f --file -E --exec': values('programFiles'),
    '-i --include': values('includes'),
  },
  operands: { words: many() },
  effects: ({ words, sources, programFiles, includes, assignments }, call) => {
    const operands = [...words];
    const pieces = sources.length + programFiles.length > 0 ? sources : operands.splice(0, 1);
    const files = operands.filter((word) => !NOT_A_FILE.test(word.text));
    const libraries = includes.filter((word) => word.text !== 'inplace');
    const source = programText(pieces, [...programFiles, ...libraries], call);
    const isInPlace = libraries.length < includes.length;
    const namesCopy = [source, ...assignments, ...operands].some((word) => /inplace(::|_)suffix/i.test(word.text));
    const filters = awkPrints(source.text) && !PRINTS_EVERY_LINE.test(source.text);
    return [
      source.claims,
      files.map((file) => awkFile(file.text, 'read', read(file))),
      isInPlace && files.map((file) => editInPlace(file, { text: namesCopy ? ANY : '' }, filters)),
      isInPlace && !namesCopy && !awkPrints(source.text) && files.map((file) => emptiesByMistake(file, 'no-output')),
      readAwkProgram(source.text, madeFromInput(files, call)),
      prints(UNKNOWN_TEXT),
    ];
  },
  examples: {
    "awk -F: -v n=2 '$3 > n && /a|b[/]/ { print ($1 > 2), $2 / 4 }' x=1 a": [read('a')],
    'awk \'{ print $1,\n $2 > "out"; print "system(x)" > "/dev/stderr" }\'': [write('out')],
    'awk \'BEGIN { while ((getline line < "in") > 0) if (n < 3) print line | "sort" }\'': [read('in')],
    'awk \'BEGIN { system("rm a"); "rm b" | getline }\'': [remove('a'), remove('b')],
    "awk '{ system($0) }'": [concealed('code', '…')],
    'awk \'BEGIN { print ENVIRON["HOME"], ENVIRON["API_KEY"] }\'': [secret('show', '$API_KEY')],
    'awk \'BEGIN { ARGV[1] = ".env"; ARGC = 2 } 1\'': [unknown('code', 'ARGV')],
    'gawk \'{ print |& "/inet/tcp/0/example.com/80" }\'': [network('example.com', 'send')],
    'gawk -i inplace 1 a.txt': [read('a.txt'), write('a.txt')],
  },
});
