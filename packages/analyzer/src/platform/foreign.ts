import type { PlatformTask, ShellFamily } from './tasks.ts';

/** A command's words, sorted into options and operands. */
export interface SortedWords {
  readonly words: readonly string[];
  readonly operands: readonly string[];
  has(option: RegExp): boolean;
  after(option: RegExp): string | undefined;
}

type Meaning = (given: SortedWords) => PlatformTask | undefined;

const is =
  (name: PlatformTask[0]): Meaning =>
  ({ operands }) => [name, operands];
const bare =
  (name: PlatformTask[0]): Meaning =>
  () => [name, []];
const either =
  (option: RegExp, name: PlatformTask[0], otherwise: PlatformTask[0]): Meaning =>
  ({ has, operands }) => [has(option) ? name : otherwise, operands];
const RECURSIVE = /^-[a-zA-Z]*[rR]|^--recursive/;

const lines =
  (ofFile: PlatformTask[0], ofInput: PlatformTask[0]): Meaning =>
  ({ words, operands }) => {
    const count = words.map((word) => /^(?:-n?)?(\d+)$/.exec(word)?.[1]).find(Boolean) ?? '10';
    const file = operands.find((operand) => !/^\d+$/.test(operand));
    return file === undefined ? [ofInput, [count]] : [ofFile, [count, file]];
  };

/** What each shell's own commands are for. */
const MEANINGS: Readonly<Record<ShellFamily, Readonly<Record<string, Meaning>>>> = {
  posix: {
    'ls ll': ({ has, operands }) => [
      has(/^-[a-zA-Z]*R/) ? 'listTree' : has(/^-[a-z]*a|^--all/i) ? 'listAll' : 'list',
      operands,
    ],
    cp: either(/^-[a-z]*[ra]/i, 'copyTree', 'copy'),
    mv: is('move'),
    rm: either(RECURSIVE, 'deleteTree', 'delete'),
    mkdir: is('makeFolder'),
    touch: is('touch'),
    ln: is('link'),
    'cat less': is('print'),
    head: lines('head', 'firstLines'),
    tail: lines('tail', 'lastLines'),
    wc: ({ operands }) => [operands.length > 0 ? 'countLines' : 'countInput', operands],
    'grep egrep': either(RECURSIVE, 'searchTree', 'search'),
    find: ({ has, after, words: [folder = '.'] }) =>
      has(/^-(i?name|type|maxdepth|i?path)$/)
        ? ['findFiles', [after(/^-i?name$/) ?? '*', folder.startsWith('-') ? '.' : folder]]
        : undefined,
    which: is('which'),
    pwd: bare('where'),
    clear: bare('clear'),
    ps: bare('processes'),
    kill: is('kill'),
    'pkill killall': is('killByName'),
    ifconfig: bare('addresses'),
    df: bare('diskSpace'),
    uname: bare('system'),
  },
  cmd: {
    dir: ({ has, operands }) => {
      if (!has(/^\/s$/i)) return [has(/^\/a/i) ? 'listAll' : 'list', operands];
      return /^[^\\/]*[*?][^\\/]*$/.test(operands[0] ?? '')
        ? ['findFiles', operands.slice(0, 1)]
        : ['listTree', operands];
    },
    copy: is('copy'),
    'xcopy robocopy': is('copyTree'),
    'move ren': is('move'),
    'del erase': (given) =>
      either(/^\/s$/i, /[*?]/.test(given.operands[0] ?? '') ? 'deleteMatches' : 'deleteTree', 'delete')(given),
    'rd rmdir': either(/^\/s$/i, 'deleteTree', 'delete'),
    md: is('makeFolder'),
    mklink: ({ operands }) => ['link', operands.toReversed()],
    type: is('print'),
    findstr: either(/^\/s/i, 'searchTree', 'search'),
    cls: bare('clear'),
    tasklist: bare('processes'),
    taskkill: ({ has, operands }) => [
      has(/^\/pid$/i) ? 'kill' : 'killByName',
      operands.map((name) => name.replace(/\.exe$/i, '')),
    ],
    ipconfig: bare('addresses'),
    'ver systeminfo': bare('system'),
    cd: is('enter'),
  },
  powershell: {
    'get-childitem gci': ({ has, after, operands }) => {
      const filter = after(/^-(filter|include)$/i);
      if (filter !== undefined) return ['findFiles', [filter, ...operands.filter((operand) => operand !== filter)]];
      return [has(/^-r/i) ? 'listTree' : has(/^-fo/i) ? 'listAll' : 'list', operands];
    },
    'copy-item': either(/^-r/i, 'copyTree', 'copy'),
    'move-item rename-item': is('move'),
    'remove-item': either(/^-r/i, 'deleteTree', 'delete'),
    'new-item': ({ operands }) => [
      operands.some((word) => /^directory$/i.test(word)) ? 'makeFolder' : 'touch',
      operands.filter((word) => !/^(directory|file)$/i.test(word)),
    ],
    'get-content': (given) =>
      (given.has(/^-(tail|last|totalcount|head|first)$/i)
        ? given.has(/^-(tail|last)$/i)
          ? lines('tail', 'lastLines')
          : lines('head', 'firstLines')
        : is('print'))(given),
    'select-object': (given) => (given.has(/^-l/i) ? lines('tail', 'lastLines') : lines('head', 'firstLines'))(given),
    'select-string': is('search'),
    'measure-object': bare('countInput'),
    'get-command': is('which'),
    'get-location': bare('where'),
    'set-location': is('enter'),
    'write-host write-output': is('say'),
    'clear-host': bare('clear'),
    'get-process': bare('processes'),
    'stop-process': either(/^-n/i, 'killByName', 'kill'),
    'invoke-webrequest invoke-restmethod': is('fetch'),
    'test-path': is('exists'),
  },
};

/** By name in lower case. */
export const COMMANDS = new Map(
  Object.entries(MEANINGS).flatMap(([dialect, meanings]) =>
    Object.entries(meanings).flatMap(([names, meaning]) =>
      names.split(' ').map((name) => [name, { from: dialect as ShellFamily, meaning }] as const),
    ),
  ),
);

export function givenTo(words: readonly string[], from: ShellFamily): SortedWords {
  const option = from === 'cmd' ? /^\/-?([a-z](:\S*|-?[dhr])?|pid|im|all|mir)$/i : /^-./;
  const options = words.filter((word) => option.test(word));
  return {
    words,
    operands: words.filter((word) => !option.test(word)),
    has: (wanted) => options.some((word) => wanted.test(word)),
    after: (wanted) => words.find((_, index) => wanted.test(words[index - 1] ?? '')),
  };
}
