import {
  ANY,
  changeMode,
  changeSystem,
  code,
  DEEP,
  decodes,
  hostClaim,
  inspect,
  prints,
  read,
  remove,
  STAR,
  search,
  secret,
  someLines,
  transfer,
  unknown,
  use,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { inEveryFolder, pattern, removeMatches } from './patterns.ts';
import { windowsProgram } from './switches.ts';

export const findstr = windowsProgram('findstr', {
  switches: 'b* e* l* r* s* i* x* v* n* m* o* p* a c',
  dashes: true,
  effects: ({ operands, values, has }, call) => {
    const patterns = has('c') ? values('c') : operands.slice(0, 1);
    // Without /C, each word is a pattern of its own.
    const words = patterns.flatMap((word) => word.text.split(' ').map((text) => withText(word, text)));
    const query = { patterns: has('c') ? patterns : words, syntax: 'basic', inverts: has('v') } as const;
    const files = operands.slice(has('c') ? 0 : 1).map(pattern);
    const isDeep = has('s', 'si', 'is', 'sn', 'sin', 'sni', 'spin', 'snip');
    return [
      files.map((file) => search(isDeep ? inEveryFolder(file) : file, { query })),
      files.length === 0 && !has('n') && prints(someLines(call.stdin)),
    ];
  },
});

export const find = windowsProgram('find', {
  switches: 'v c n i off*',
  effects: ({ operands: [sought, ...files], has }) =>
    files.map((file) =>
      search(pattern(file), { query: sought && { patterns: [sought], syntax: 'fixed', inverts: has('v') } }),
    ),
});

export const viewers = windowsProgram('more sort fc comp', {
  switches: 'a b c d e l m n p r s t* u w unique o= output=',
  effects: ({ operands, values }) => [
    operands.map((file) => !file.text.startsWith('+') && read(pattern(file))),
    [...values('o'), ...values('output')].map((file) => write(file)),
  ],
});

export const tree = windowsProgram('tree', {
  harmlessOptions: true,
  effects: ({ operands: [folder] }) => inspect(folder ?? '.', { recursive: true }),
});

export const xcopy = windowsProgram('xcopy', {
  switches: 'a m d p s e v w c i q f l g h r t u k n y -y z b j exclude',
  effects: ({ operands: [from, to], has }) =>
    from &&
    (has('l') ? inspect(pattern(from)) : transfer('copy', pattern(from), to ?? '.', { recursive: has('s', 'e') })),
});

export const robocopy = windowsProgram('robocopy', {
  switches: `s e lev z b j copy dcopy mir purge mov move xf xd xo xn xc xj xx r w l mt np nfl ndl njh njs nc ns v tee log fft
    maxage minage`,
  effects: ({ operands: [from, to], has, values }) => {
    if (!from || !to) return unknown('operand', '(a missing operand)');
    const log = values('log').map((file) => write(file));
    if (has('l')) return [inspect(from), log];
    return [
      [transfer('copy', `${from.text}/.`, `${to.text}/`, { recursive: true }), log],
      // A mirror deletes whatever the source does not have.
      has('mir', 'purge') && remove(to, { recursive: true }),
      has('mov', 'move') && remove(from, { recursive: true }),
    ];
  },
});

export const attrib = windowsProgram('attrib', {
  switches: 's d l',
  effects: ({ operands, has }) => {
    const named = operands.filter(({ text }) => !/^[-+][a-z]$/i.test(text)).map(pattern);
    const touch = named.length < operands.length ? changeMode : inspect;
    return (named.length > 0 ? named : [STAR]).map((path) => touch(path, { recursive: has('s') }));
  },
});

export const permissions = windowsProgram('icacls cacls takeown', {
  switches: 't c l q r a d= f= grant deny remove reset setowner inheritance verify',
  effects: ({ operands, has, values }, { program }) => {
    const [path] = program === 'takeown' ? values('f') : operands;
    const onlyShows = program !== 'takeown' && operands.length === 1 && !has('reset', 'inheritance');
    return path && (onlyShows ? inspect : changeMode)(pattern(path), { recursive: has('t', 'r') });
  },
});

export const forfiles = windowsProgram('forfiles', {
  switches: 'p= m= c= d= s',
  dashes: true,
  effects: ({ values, has }) => {
    const [directory = { text: '.' }] = values('p');
    const file = `${has('s') ? `${DEEP}/` : ''}${pattern(values('m')[0] ?? { text: '*' }).text}`;
    const filled = (command: Word): Word =>
      withText(
        command,
        command.text.replace(/@(path|file|relpath)/gi, () => `"${file}"`).replace(/@\w+|0x[\da-f]{2}/gi, ANY),
      );
    return [inspect(directory), values('c').map((command) => code('cmd', filled(command), { directory }))];
  },
});

export const expand = windowsProgram('expand', {
  switches: 'd f i r',
  dashes: true,
  effects: ({ operands: [from, to], has }) => [from && read(from), !has('d') && write(to ?? '.', { recursive: true })],
});

export const sdelete = windowsProgram('sdelete sdelete64', {
  switches: 'p= r s q nobanner accepteula',
  dashes: true,
  effects: ({ operands, has }) =>
    operands.map((path) => [removeMatches(pattern(path), has('s')), unknown('operand', path)]),
});

export const certutil = windowsProgram('certutil', {
  switches: 'hashfile encode decode decodehex urlcache split f',
  dashes: true,
  effects: ({ operands: [from, to], has }) => {
    if (has('hashfile')) return from && inspect(from);
    if (has('urlcache')) return [from && hostClaim(from, 'read'), to && write(to)];
    if (has('encode', 'decode', 'decodehex')) return [from && read(from), !has('encode') && decodes(), to && write(to)];
    return has('exportpfx')
      ? secret('show', 'the certificate store')
      : changeSystem('settings', 'the certificate store');
  },
});

export const bitsadmin = windowsProgram('bitsadmin', {
  effects: ({ operands }) => [
    unknown('program', 'bitsadmin'),
    operands.map(
      (word, index) => /^https?:/i.test(word.text) && [hostClaim(word, 'read'), write(operands[index + 1] ?? ANY)],
    ),
  ],
});

export const installer = windowsProgram('msiexec', {
  dashes: true,
  harmlessOptions: true,
  effects: ({ operands }) => [changeSystem('packages', 'msiexec'), operands.slice(0, 1).map(use)],
});
