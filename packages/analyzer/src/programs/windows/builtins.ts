import {
  changeSystem,
  create,
  DEEP,
  hasUnknown,
  hasWildcard,
  inspect,
  prints,
  printsPaths,
  read,
  remove,
  STAR,
  transfer,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { beside, inEveryFolder, pattern, removeMatches } from './patterns.ts';
import { windowsProgram } from './switches.ts';

// The commands built into cmd that work on files. Those that change the shell itself are in its reader.

const HERE: Word = { text: '.' };

export const dir = windowsProgram('dir', {
  harmlessOptions: true,
  effects: ({ operands, has }) => {
    const paths = operands.length > 0 ? operands.map(pattern) : [HERE];
    const entries = paths.map((path) => (hasWildcard(path.text) ? path : withText(path, `${path.text}/${STAR}`)));
    return [paths.map((path) => inspect(path)), has('b') && has('s') && printsPaths(entries.map(inEveryFolder))];
  },
});

export const type = windowsProgram('type', {
  effects: ({ operands }, call) =>
    operands.map(pattern).map((path) => [read(path), prints(/^nul$/i.test(path.text) ? '' : call.contentOf(path))]),
});

export const del = windowsProgram('del erase', {
  switches: 'p f s q a*',
  effects: ({ operands, has }, call) =>
    operands.map(pattern).map((path) => {
      // Given a folder, it deletes the files in it.
      const type = call.typeOf(path);
      const mayBeFolder =
        type === undefined
          ? !hasWildcard(path.text) && !/[^\\/.]\.\w+$|(^|[\\/])\.env$/.test(path.text)
          : type === 'directory';
      const inside =
        mayBeFolder && remove(withText(path, `${path.text.replace(/\\$/, '\\.')}/${has('s') ? DEEP : STAR}`));
      return [inside, has('s') && !/(^|[\\/])\.{0,2}$/.test(path.text) ? remove(inEveryFolder(path)) : remove(path)];
    }),
});

export const rd = windowsProgram('rd rmdir', {
  switches: 's q',
  effects: ({ operands, has }) =>
    operands.map((path) => removeMatches(pattern(path), has('s') || hasUnknown(path.text))),
});

export const md = windowsProgram('md mkdir', {
  effects: ({ operands }) => operands.map((path) => create(path, { folder: 'any' })),
});

export const copy = windowsProgram('copy move', {
  switches: 'a b d l n v y -y z',
  effects: ({ operands }, { program }) => {
    const names = operands.flatMap((word) =>
      word.text
        .split('+')
        .filter(Boolean)
        .map((text) => withText(word, text)),
    );
    const to = (names.length > 1 && names.pop()) || HERE;
    return names.map((from) => transfer(program === 'copy' ? 'copy' : 'move', pattern(from), pattern(to)));
  },
});

export const ren = windowsProgram('ren rename', {
  effects: ({ operands: [from, to] }) => from && to && transfer('move', pattern(from), beside(from, pattern(to))),
});

export const mklink = windowsProgram('mklink', {
  switches: 'd h j',
  effects: ({ operands: [link, target] }, call) =>
    link && target ? transfer('link', call.locate(target), link) : link && write(link),
});

export const showsOrSets = windowsProgram('date time assoc ftype', {
  switches: 't',
  effects: ({ operands }, { program }) =>
    // An equals sign may already have split the name from its value.
    operands.some(
      ({ text }, index) => index > 0 || /^(date|time)$/.test(program) || text.includes('=') || hasUnknown(text),
    ) && changeSystem('settings', program),
});

export const inert = windowsProgram('cls color title ver vol pause exit verify prompt break', {
  harmlessOptions: true,
});
