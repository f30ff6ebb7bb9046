import {
  ANY,
  attachedText,
  type Claims,
  code,
  create,
  directory,
  exec,
  flag,
  hasUnknown,
  inert,
  joined,
  many,
  one,
  optional,
  path,
  program,
  read,
  remove,
  secret,
  setVariable,
  text,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';

const ASSIGNMENT = /^([^=]+)=(.*)$/s;

/** Leading `NAME=value` words, and the command after them. */
export function splitAssignments(words: readonly Word[]): { env: Record<string, Word>; command: Word[] } {
  const env: Record<string, Word> = {};
  for (const [index, word] of words.entries()) {
    const [, name, value = ''] = ASSIGNMENT.exec(word.text) ?? [];
    if (name === undefined || hasUnknown(name)) return { env, command: words.slice(index) };
    env[name] = withText(word, value);
  }
  return { env, command: [] };
}

const command = { command: many() };
const runsIt = (args: { command: Word[] }): Claims => exec(args.command);

export const env = program('env', {
  syntax: 'posix',
  options: {
    '-i --ignore-environment -0 --null -v --debug --list-signal-handling': inert,
    '-u --unset': values('unset'),
    '--block-signal --default-signal --ignore-signal': attachedText,
    '-C --chdir': directory,
    '-S --split-string': values('split'),
  },
  operands: { words: many() },
  effects: ({ words, split, unset }) => {
    if (split.length > 0) return code('sh', joined([{ text: 'env' }, ...split, ...words]));
    const { env, command } = splitAssignments(words[0]?.text === '-' ? words.slice(1) : words);
    const removed = unset.map(({ text }) => text === 'HOME' && setVariable(text, ANY));
    return command.length > 0 ? [removed, exec(command, { env })] : secret('show', 'the environment');
  },
  examples: {
    env: [secret('show', 'the environment')],
    'env CI=1 rm a': [remove('a')],
    'env -C src rm a': [remove('src/a')],
    "env -S 'rm a'": [remove('a')],
    'env LD_PRELOAD=x.so true': [setVariable('LD_PRELOAD', 'x.so')],
  },
});

export const timeout = program('timeout gtimeout', {
  syntax: 'posix',
  options: { '-v --verbose -f --foreground -p --preserve-status': inert, '-k --kill-after -s --signal': text },
  operands: { duration: one(), ...command },
  effects: runsIt,
  examples: { 'timeout -k 1 5s rm a': [remove('a')] },
});

export const time = program('time gtime', {
  syntax: 'posix',
  options: {
    '-a -h -l -p -q -v --append --portability --quiet --verbose': inert,
    '-f --format': text,
    '-o --output': path('write'),
  },
  operands: command,
  effects: runsIt,
  examples: { '/usr/bin/time -o t.txt rm a': [write('t.txt'), remove('a')] },
});

export const commandBuiltin = program('command', {
  syntax: 'posix',
  options: { '-p': inert, '-v -V': flag('describes') },
  operands: command,
  effects: ({ describes, command }) => !describes && exec(command),
  examples: { 'command -v rm': [], 'command rm a': [remove('a')] },
});

export const taskset = program('taskset', {
  syntax: 'posix',
  options: { '-a -c --all-tasks --cpu-list': inert },
  operands: { mask: one(), ...command },
  effects: runsIt,
  examples: { 'taskset -c 0 rm a': [remove('a')] },
});

export const flock = program('flock', {
  syntax: 'posix',
  options: { '-s -x -e -u -n -o -F --shared --exclusive --unlock --nonblock --close': inert, '-w --timeout -E': text },
  operands: { lock: one(valued((word) => !/^\d+$/.test(word.text) && create(word))), ...command },
  effects: ({ command }) =>
    /^(-c|--command)$/.test(command[0]?.text ?? '') ? code('sh', joined(command.slice(1))) : exec(command),
  examples: { "flock /tmp/l -c 'rm a'": [create('/tmp/l'), remove('a')] },
});

export const watch = program('watch', {
  syntax: 'posix',
  options: {
    '-b -c -e -g -p -t -w --beep --color --errexit --chgexit --precise --no-title --no-wrap': inert,
    '-d --differences': attachedText,
    '-n --interval': text,
    '-x --exec': flag('direct'),
  },
  operands: command,
  effects: ({ command, direct }) => (direct ? exec(command) : code('sh', joined(command))),
  examples: { "watch -n1 'cat a | wc -l'": [read('a')] },
});

export const script = program('script', {
  syntax: 'posix',
  options: { '-a -e -f -F -q --append --return --flush --quiet': inert, '-c --command': values('text') },
  operands: { log: optional(path('write')), ...command },
  effects: ({ text, command }, call) => {
    if (command.length === 0) return code('sh', text[0] ?? call.stdin);
    // After the log's name, BSD's takes a command and util-linux's more options.
    const hasOptions = command[0]?.text.startsWith('-');
    return exec(hasOptions ? ['script', ...text.flatMap((each) => ['-c', each]), ...command] : command);
  },
  examples: {
    "script -qc 'rm a' /dev/null": [remove('a')],
    "script log -qc 'rm a'": [write('log'), remove('a')],
    'script -q /dev/null cp -a a b': [read('a', { recursive: true }), write('b', { recursive: true })],
  },
});
