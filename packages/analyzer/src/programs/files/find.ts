import { matchesName } from '../../paths/glob.ts';
import { baseName, join } from '../../paths/path.ts';
import {
  ANY,
  acrossFolders,
  type Claims,
  DEEP,
  exec,
  hasMarker,
  inspect,
  many,
  mayBeOption,
  prints,
  printsPaths,
  program,
  read,
  remove,
  SILENCE,
  STAR,
  showMarkers,
  unknown,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { type FindAction, readExpression, type Selection } from './find-expression.ts';
import { filledIn } from './xargs.ts';

const MOST_PATTERNS = 64;

export const find = program('find gfind', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }, { cwd }) => {
    const firstRoot = indexOrEnd(words, 0, (text) => !/^-([EHLPdsxX]|O\d)$/.test(text));
    const expressionStart = indexOrEnd(words, firstRoot, (text) => /^(-.|[(!]$)/.test(text));
    const named = words.slice(firstRoot, expressionStart);
    const roots = named.length > 0 ? named : [{ text: '.' }];
    const { actions, notUnderstood, skipsRoots } = readExpression(words.slice(expressionStart));
    const followsLinks =
      words.slice(0, firstRoot).some(({ text }) => text === '-L') || actions.some(({ name }) => name === '-follow');
    const found = (selection: Selection): Word[] => roots.flatMap((root) => pathsBelow(root, selection, skipsRoots));
    return [
      roots.map((root) => [inspect(root, { recursive: true }), mayBeOption(root) && unknown('word', root)]),
      notUnderstood.map((word) => unknown(hasMarker(word.text) ? 'word' : 'option', word)),
      actions.map((action) => [
        perform(action, found(action.selection), cwd),
        followsLinks && /^-(delete|exec|ok)/.test(action.name) && unknown('option', '-L'),
      ]),
    ];
  },
  examples: {
    "find src -name '*.ts' -newer a": [inspect('src', { recursive: true })],
    "find . -name '*.pyc' -delete": [inspect('.', { recursive: true }), remove(`${DEEP}/${STAR}.pyc`)],
    'find a ! -name keep -delete': [inspect('a', { recursive: true }), remove('a'), remove(`a/${DEEP}`)],
    'find a -name x -o -name y -exec cat {} +': [inspect('a', { recursive: true }), read(`a/${DEEP}/y`)],
    'find a \\( -name x -o -name y \\) | xargs cat': [
      inspect('a', { recursive: true }),
      read(`a/${DEEP}/x`),
      read(`a/${DEEP}/y`),
    ],
    'find . -fprint out': [inspect('.', { recursive: true }), write('out')],
    'find . -files0-from x': [
      inspect('.', { recursive: true }),
      unknown('option', '-files0-from'),
      unknown('option', 'x'),
    ],
  },
});

function indexOrEnd(words: readonly Word[], from: number, test: (text: string) => boolean): number {
  const found = words.findIndex(({ text }, index) => index >= from && test(text));
  return found < 0 ? words.length : found;
}

export function pathsBelow(root: Word, selection: Selection, skipsRoot: boolean): Word[] {
  const below = (pattern: string): Word => withText(root, join(root.text, pattern));
  const isItself = (name: string): boolean =>
    !skipsRoot && matchesName(showMarkers(name), baseName(root.text)) && !/(^|\/)\.{0,2}$/.test(root.text);
  if (!selection || selection.length > MOST_PATTERNS) return [...(isItself(STAR) ? [root] : []), below(DEEP)];
  return selection.flatMap(({ text, isPath }) => {
    // In a path pattern `*` crosses folders too.
    const pattern = isPath ? acrossFolders(text.replace(/^\.\//, '')) : text;
    const isWholePath = isPath && root.text === '.';
    return [...(isItself(baseName(text)) ? [root] : []), below(isWholePath ? pattern : `${DEEP}/${baseName(pattern)}`)];
  });
}

function perform({ name, words }: FindAction, paths: readonly Word[], cwd: string): Claims {
  if (name === '-delete') return paths.map((path) => remove(path));
  if (name === '-print' || name === '-print0') return printsPaths(paths);
  if (name === '-ls' || name === '-printf') return prints(ANY);
  if (name.startsWith('-f')) return words[0] && write(words[0]);
  // With -execdir the other words are relative to each match's folder, while `{}` still means the match.
  const directory = name.endsWith('dir') ? ANY : undefined;
  const anchored = (path: Word): Word =>
    directory && !path.text.startsWith('/') ? withText(path, join(cwd, path.text)) : path;
  return paths.map((path) => exec(filledIn(words, '{}', anchored(path)), { directory, stdin: SILENCE }));
}
