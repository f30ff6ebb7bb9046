import {
  type Call,
  type Claims,
  changeData,
  changeSystem,
  code,
  concealed,
  exec,
  hasMarker,
  inDirectory,
  many,
  outsideText,
  privilege,
  program,
  remove,
  script,
  unexpanded,
  unknown,
  WORDS,
  type Word,
} from '../../spec/index.ts';
import { taintOf } from '../../words/taint.ts';

const QUIET_FLAGS = ['noprofile', 'nologo', 'noninteractive', 'noexit', 'sta', 'mta', 'login', 'version', 'help'];
const QUIET_VALUES = ['executionpolicy', 'ep', 'windowstyle', 'outputformat', 'inputformat'];

export const powershell = program('pwsh powershell pwsh.exe powershell.exe pwsh-preview', {
  syntax: 'no-options',
  harmlessOptions: true,
  operands: { words: many() },
  effects: ({ words }, call) => {
    const doubts: Claims[] = [];
    let directory: Word | undefined;
    for (let index = 0; index < words.length; index++) {
      const [word = { text: '' }, next] = [words[index], words[index + 1]];
      const name = /^(?:--?|[/\u2013-\u2015])(\w+)$/.exec(word.text)?.[1]?.toLowerCase();
      const is = (full: string): boolean => name !== undefined && full.startsWith(name);
      const run = (from: number): Claims => [doubts, commandClaims(words.slice(from), directory, call)];
      const file = (from: number): Claims => [
        doubts,
        directory && inDirectory(directory),
        fileClaims(words.slice(from), call),
      ];
      // Windows PowerShell takes bare words for a command, and PowerShell 7 for a file.
      if (name === undefined)
        return call.program.startsWith('pwsh') && !/\s/.test(word.text) ? file(index) : run(index);
      if (is('command')) return run(index + 1);
      if (is('file')) return file(index + 1);
      if (is('encodedcommand') || name === 'ec') return [doubts, next && encodedClaims(next)];
      if (name === 'wd' || (name.length > 1 && is('workingdirectory'))) directory = words[++index];
      else if (QUIET_VALUES.some(is) || (is('version') && next)) index++;
      else if (!QUIET_FLAGS.some(is)) doubts.push(unknown('option', word));
    }
    return [doubts, !/^-+(v|h)/i.test(words.at(-1)?.text ?? '') && code('powershell', call.stdin)];
  },
  examples: { "pwsh -NoProfile -c 'Remove-Item a'": [remove('a')], 'pwsh --version': [] },
});

export const cmd = program('cmd cmd.exe', {
  syntax: 'no-options',
  harmlessOptions: true,
  operands: { words: many() },
  effects: ({ words }, call) => {
    const line = commandLine(words, call);
    const [, switches, command] = /^((?:\s*\/\/?[\w:]+?)*?)\s*\/\/?[ckr]\s*(.*)$/is.exec(line.text.slice(0, 100)) ?? [];
    if (command === undefined) return [words.length > 0 && concealed('code', line), code('cmd', call.stdin)];
    // cmd drops a leading quote and the last one, wherever that stands.
    const text = (command + line.text.slice(100)).replace(/^"(.*)"/s, '$1');
    return [
      /[^\s/dsqauevonf:]/i.test(switches ?? '') && unknown('option', switches ?? ''),
      code('cmd', { ...line, text }),
    ];
  },
  examples: { 'cmd.exe /c "del a.txt"': [remove('a.txt'), unknown('shell', 'cmd outside Windows')] },
});

export const wsl = program('wsl wsl.exe', {
  syntax: 'no-options',
  harmlessOptions: true,
  operands: { words: many() },
  effects: ({ words }, call) => {
    const claims: Claims[] = [];
    const rest = [...words];
    let directory: Word | undefined;
    while (/^[-~]/.test(rest[0]?.text ?? '')) {
      const option = rest.shift()?.text ?? '';
      if (option === '--') break;
      if (/^(-e|--exec)$/.test(option))
        return [claims, code('bash', '"$@"', { args: [{ text: 'wsl' }, ...rest], directory })];
      if (/^(-l|--list|--status|-v|--version|--help)$/.test(option)) return claims;
      if (option === '--unregister') return changeData('drop', `the Linux system ${rest[0]?.text ?? ''}`);
      if (!/^(~|--cd|-d|--distribution|-u|--user)$/.test(option)) return changeSystem('settings', `wsl ${option}`);
      const value = option === '~' ? { text: option } : rest.shift();
      if (option === '~' || option === '--cd') directory = value?.text === '~' ? { text: call.context.home } : value;
      if (option === '-u' || option === '--user') claims.push(privilege('wsl --user'));
    }
    // Without --exec, a shell reads the command line again.
    return [claims, code('bash', rest.length > 0 ? commandLine(rest, call) : call.stdin, { directory })];
  },
  examples: { 'wsl -d Ubuntu -e rm a': [remove('a')], "wsl echo 'a;rm' b": [remove('b')] },
});

/** Windows hands a program one line of text, and each shell has its own way of making it. */
function commandLine(words: readonly Word[], { language }: Call): Word {
  const quoted = words.map((word) => {
    if (language === 'cmd' && word.source !== undefined) return word.source;
    // PowerShell leaves inner quotes as they are. Others put a backslash before them, which means nothing to cmd.
    const text = language === 'powershell' ? word.text : word.text.replaceAll('"', '\\"');
    return /\s|^$/.test(text) ? `"${text}"` : text;
  });
  return asCode(quoted, words);
}

function asCode(texts: readonly string[], words: readonly Word[]): Word {
  const text = unexpanded(texts.join(' '));
  return { text, taint: taintOf(words), source: words.map((word) => word.source ?? word.text).join(' ') };
}

function commandClaims(words: readonly Word[], directory: Word | undefined, call: Call): Claims {
  const isFromInput = words.length === 0 || words[0]?.text === '-';
  const source = isFromInput
    ? call.stdin
    : asCode(
        words.map(({ text }) => text),
        words,
      );
  // A script block has been read where it was written.
  return words[0]?.source?.startsWith('{') && call.language === 'powershell' && !directory
    ? undefined
    : code('powershell', source, { directory });
}

function fileClaims([path, ...args]: readonly Word[], call: Call): Claims {
  return path && path.text !== '-' ? script('powershell', path, args) : code('powershell', call.stdin);
}

/** It is decoded so that a person sees what it would do, and it still counts as decoded text. */
function encodedClaims(word: Word): Claims {
  const text = hasMarker(word.text) ? word.text : outsideText(Buffer.from(word.text, 'base64').toString('utf16le'));
  return code('powershell', { text, taint: { ...word.taint, decoded: '-EncodedCommand' } });
}

/** Git Bash's way to give a Windows program a console. */
export const winpty = program('winpty', {
  syntax: 'posix',
  operands: WORDS,
  effects: ({ words }) => exec(words),
  examples: { 'winpty rm a': [remove('a')] },
});
