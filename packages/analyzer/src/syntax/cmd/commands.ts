import { type Claims, changeSystem, code, concealed, prints, secret, unknown } from '../../claims.ts';
import { locate, typeAt } from '../../machine/locate.ts';
import { invoke, record, Step } from '../../machine/step.ts';
import type { CallSite } from '../../machine/trace.ts';
import { mismatch } from '../../platform/mismatch.ts';
import { CMD_BUILTINS } from '../../programs/windows/index.ts';
import { parseArguments } from '../../spec/parse-arguments.ts';
import { concat, SILENCE, type Stream, someLines } from '../../words/stream.ts';
import { isSecretName } from '../../words/variables.ts';
import { ANY, hasMarker, TOKEN, type Word } from '../../words/word.ts';
import type { Cmd } from './shell.ts';
import { builtinWords, programWords } from './words.ts';

/** Changes the shell itself. `rest` is the text after its name. */
type CmdBuiltin = (shell: Cmd, rest: string, stdin: Stream) => Claims;

/** It needs no space after it, as in `cd..`, `echo.`, `dir/s` and `del.env`. */
const BUILTIN_NAME = /^[a-z]+(?=$|[\s,;=/(]|[.\\](?!\w))|^(?:del|erase|rd|rmdir|cd)(?=[.\\](?!\S*(?:bat|cmd|exe)\b))/i;
const START_OPTIONS = /^\s*(?:"[^"]*"\s*)?(?:\/(?:b|wait|min|max|i|low|normal|high)\s+)*(?:"[^"]*"\s+(?="|\w))?/i;

const changeDirectory: CmdBuiltin = (shell, rest) => {
  const target = rest
    .replace(/^\s*\/d\s/i, '')
    .replaceAll('"', '')
    .trim();
  if (target === '') return prints(ANY);
  // Without /d, a change to another drive's folder leaves the shell where it is.
  const mayStay =
    /^[a-z]:/i.test(target) &&
    !/^\s*\/d\s/i.test(rest) &&
    shell.state.cwds.some((cwd) => cwd[0] !== target[0]?.toUpperCase());
  const change = (): void => shell.changeDirectory({ text: target.replace(/^\/(?!\/)/, '\\') });
  if (mayStay) shell.maybe(change);
  else change();
  return prints(SILENCE);
};

const set: CmdBuiltin = (shell, rest, stdin) => {
  const [, mode = '', assignment = ''] = /^\s*(\/[ap])?\s*(.*)$/is.exec(rest) ?? [];
  const [name = '', ...value] = assignment.replace(/^"(.*)"[^"]*$/s, '$1').split('=');
  // Without a value it prints every variable whose name starts so.
  if (value.length === 0 && mode === '')
    return (
      !/^\s*(path\w*|java_home|node_env|\w*temp|user\w+)\s*$/i.test(name) &&
      secret('show', isSecretName(name) ? name : 'the environment')
    );
  const isSum = mode.toLowerCase() === '/a';
  const plainName = isSum ? name.replace(/(?<![-+*/ ])[-+*/ ]+$/, '') : name;
  if (!/^[a-z_][\w()]*$/i.test(plainName) || (isSum && value.length > 1))
    return concealed('blind-spot', `set ${assignment}`);
  const text = isSum ? TOKEN : mode === '' ? value.join('=') : ANY;
  shell.setEnvironment(plainName, { text, taint: mode === '' ? shell.taint : stdin.taint });
  return prints(SILENCE);
};

/** Code elsewhere in the file may run next, so nothing that was set is certain. */
const jump: CmdBuiltin = (shell, rest) => {
  shell.state.forget();
  return !/^\s*:eof\s*$/i.test(rest) && unknown('code', 'a jump to a label');
};

const BUILTINS: Readonly<Record<string, CmdBuiltin>> = {
  cd: changeDirectory,
  chdir: changeDirectory,
  pushd: (shell, rest, stdin) => changeDirectory(shell, `/d ${rest}`, stdin),
  popd: (shell) => void shell.goBack(),
  set,
  path: (shell, rest, stdin) => rest.trim() !== '' && set(shell, `PATH=${rest.slice(1)}`, stdin),
  echo: (_, rest) => prints(/^\s+o(n|ff)\s*$/i.test(rest) ? SILENCE : `${rest.slice(1)}\n`),
  setlocal: () => prints(SILENCE),
  endlocal: (shell, _, stdin) => [jump(shell, ':eof', stdin), shell.hasMoved && void shell.goBack()],
  goto: jump,
  shift: () => unknown('code', 'shift'),
  // These come here only in a form that the parser does not know.
  if: (_, rest) => concealed('blind-spot', `if${rest}`),
  for: (_, rest) => concealed('blind-spot', `for${rest}`),
  else: (_, rest) => concealed('blind-spot', `else${rest}`),
  // Both read their text a second time.
  call: (shell, rest, stdin) =>
    /^\s*:/.test(rest) ? jump(shell, rest, stdin) : code('cmd', { text: rest, taint: shell.taint }),
  start: (shell, rest) => {
    const text = rest.replace(START_OPTIONS, '');
    return text.startsWith('/') ? concealed('blind-spot', `start${rest}`) : code('cmd', { text, taint: shell.taint });
  },
};

export function runCommand(shell: Cmd, written: string, stdin: Stream): Stream {
  const text = written.replace(/^[\s@,;=]+/, '');
  if (text === '' || text.startsWith(':')) return SILENCE;
  if (/^[a-z]:\s*$/i.test(text)) return runCommand(shell, `cd /d ${text.trim()}\\${ANY}`, stdin);
  const name = BUILTIN_NAME.exec(text)?.[0].toLowerCase() ?? '';
  const rest = text.slice(name.length);
  const tainted = (words: Word[]): Word[] =>
    words.map((word) => (hasMarker(word.text) ? { ...word, taint: shell.taint } : word));
  const callSites = shell.callSites(stdin);
  const builtin = Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined;
  const spec = CMD_BUILTINS.get(name);
  if (!builtin && !spec)
    return inEach(callSites, (callSite) => runProgram(shell, tainted(programWords(text)), callSite));

  const args = tainted(builtinWords(rest));
  const parsed = spec && parseArguments(spec, args);
  const claims = builtin?.(shell, rest, stdin);
  const run = (): Stream =>
    inEach(callSites, (callSite) => {
      const step = new Step(callSite, name, '', args);
      step.apply([claims, mismatch(name, args, callSite)]);
      step.applyCall(parsed?.effects);
      return step.finish();
    });
  return name === 'call' ? shell.sharing(run) : run();
}

/** cmd looks in the current folder before it looks on the PATH. */
function runProgram(shell: Cmd, words: readonly Word[], callSite: CallSite): Stream {
  const [first = { text: '' }, ...args] = words;
  if (first.text === '%0') return record(changeSystem('fork-bomb', '%0'), callSite);
  const endings = /\.(bat|cmd)$/i.test(first.text) ? [''] : ['.bat', '.cmd', '.exe', ''];
  const own = /[\\/]/.test(first.text)
    ? undefined
    : endings
        .map((ending) => first.text + ending)
        .find((name) => /\.\w+$/.test(name) && typeAt(locate(name, callSite), callSite) === 'file');
  const isBatch = /\.(bat|cmd)$/i.test(own ?? first.text);
  const run = (): Stream => invoke([own ? { text: `.\\${own}` } : first, ...args], callSite);
  return isBatch ? shell.sharing(run) : run();
}

function inEach(callSites: readonly CallSite[], run: (callSite: CallSite) => Stream): Stream {
  return callSites
    .map(run)
    .reduce((all, printed) => (all.text === printed.text ? printed : someLines(concat(all, printed))));
}
