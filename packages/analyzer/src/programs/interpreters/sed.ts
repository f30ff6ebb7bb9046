import { emptiesByMistake } from '../../claims.ts';
import { holdsRecords, isDatabase, isPassing } from '../../paths/file-kinds.ts';
import { baseName } from '../../paths/path.ts';
import { emptiesMany, erasesEveryLine } from '../../spec/bulk.ts';
import {
  attachedText,
  type Call,
  type Claims,
  concealed,
  flag,
  inert,
  many,
  prints,
  program,
  read,
  remove,
  text,
  UNKNOWN_TEXT,
  unknown,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { rewrite } from '../../spec/source-files.ts';
import { keepsLines } from '../text/viewers.ts';
import { madeFromInput, programText } from './program-text.ts';
import { readSedScript } from './sed-script.ts';

/** It keeps the first lines, or only the matches, or gives every line one text. */
const DROPS_MOST_LINES = /^\s*(\d+ ?q|\d+,\$ ?d|.*! ?d|\/\.\/d|s\/\^?\.\*\$?\/[^&/]*\/g?);?\s*$/;

export const sed = program('sed gsed', {
  options: {
    [`-a -b -E -r -s -u --binary --debug --follow-symlinks --posix --regexp-extended --sandbox --separate
      --unbuffered`]: inert,
    '-n --quiet --silent': flag('quiet'),
    '-z --null-data --zero-terminated': flag('joinsLines'),
    '-l': attachedText,
    '--line-length': text,
    '-e --expression': values('expressions'),
    '-f --file': values('scriptFiles'),
    '-i -I --in-place': values('suffixes', attachedText),
  },
  operands: { words: many() },
  effects: ({ words, expressions, scriptFiles, suffixes, quiet, joinsLines }, call) => {
    const hasSeparateSuffix = suffixes.at(-1)?.text === '' && isBsdSuffix(words[0], call);
    const suffix = hasSeparateSuffix ? words[0] : suffixes.at(-1);
    const operands = words.slice(hasSeparateSuffix ? 1 : 0);
    const pieces = expressions.length + scriptFiles.length > 0 ? expressions : operands.splice(0, 1);
    const files = operands.filter((file) => file.text !== '-');
    const source = programText(pieces, scriptFiles, call);
    const script = readSedScript(source.text, madeFromInput(files, call));
    const keepsNothing = suffix?.text === '' && (quiet ? !script.prints : erasesEveryLine(source.text));
    const filters = ({ text }: Word): boolean =>
      quiet || DROPS_MOST_LINES.test(source.text) || (script.deletesLines && holdsRecords(text));
    return [
      source.claims,
      keepsNothing && files.map((file) => emptiesByMistake(file, 'no-output')),
      files.map((file) => (suffix ? editInPlace(file, suffix, !keepsNothing && filters(file)) : read(file))),
      script.claims,
      (script.keepsLines && !joinsLines && keepsLines(files, call)) || prints(UNKNOWN_TEXT),
    ];
  },
  examples: {
    "sed -n '1,20p;/a;w b/,+3{p}' a": [read('a')],
    "sed -E 's|[|/]|w x|g; 3a w y' a": [read('a')],
    'sed -i.bak s/a/b/ a.ts': [write('a.ts'), write('a.ts.bak')],
    "gsed -i '' -e s/a/b/ a.ts": [write('a.ts')],
    "sed -i'/etc/*' p a.ts": [write('a.ts'), write('/etc/a.ts')],
    "sed -n -e 's/a/b/w out' -e 'r in' a": [read('a'), write('out'), read('in')],
    "sed '1e rm b' a": [read('a'), remove('b')],
    "sed 's/^/rm /e' a": [read('a'), concealed('code', '…')],
    'sed "s/a/$NEW/" a': [read('a'), unknown('word', '"s/a/$NEW/"')],
    'sed -f edits.sed a': [read('a'), read('edits.sed'), unknown('code', 'edits.sed')],
  },
});

/** BSD's `-i` takes the next word. An empty one means the same to GNU sed, or else makes it do nothing. */
function isBsdSuffix(word: Word | undefined, { context, program }: Call): boolean {
  if (!word) return false;
  return word.text === '' || (context.os === 'darwin' && program === 'sed' && /^[\w.~-]+$/.test(word.text));
}

/** Changes a file, and keeps a copy under a suffix, or under a pattern in which `*` is the file's name. With `filters`, only the lines that are printed stay. */
export function editInPlace(file: Word, { text: suffix }: Word, filters = false): Claims {
  const edit = { ...rewrite(file), edits: !(filters || isDatabase(file.text)) || suffix !== '' };
  if (suffix === '') return [edit, filters && !isPassing(file.text) && emptiesMany(file)];
  const copy = suffix.includes('*') ? suffix.split('*').join(baseName(file.text)) : file.text + suffix;
  return [edit, write(withText(file, copy))];
}
