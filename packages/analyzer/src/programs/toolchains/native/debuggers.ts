import {
  attached,
  attachedText,
  code,
  does,
  exec,
  flag,
  inert,
  isNumber,
  many,
  means,
  path,
  program,
  read,
  remove,
  reports,
  rest,
  runProject,
  secret,
  show,
  text,
  unknown,
  valued,
  withText,
  write,
} from '../../../spec/index.ts';
import { wraps } from '../shared/project.ts';

/** Another process's memory holds its secrets. */
const attaches = valued((process) => secret('show', `the memory of process ${show(process)}`));

const ENVIRONMENT = secret('show', 'the environment');

const LOOKS_AROUND =
  /^(r|run|start|bt|backtrace|where|c|continue|q|quit|up|down|n|next|s|step|finish|bt full|thread apply all bt|(b|break|info|list|frame|p|print|x\/\w+|disas\w*) [\w .:*$&>-]+|set (pagination|confirm) off)$/;

const debuggerCommand = valued((command) => {
  const shellText = /^\s*(?:!|(?:platform )?shell )(.*)/s.exec(command.text)?.[1];
  if (shellText !== undefined) return code('sh', withText(command, shellText));
  return !LOOKS_AROUND.test(command.text) && unknown('code', command);
});

export const gdb = program('gdb lldb rust-gdb', {
  syntax: 'words',
  options: {
    '-b -batch': flag('batch'),
    '-q -quiet -silent -nx -nh': inert,
    '-args': rest('command'),
    '-ex -iex -o -eval-command': debuggerCommand,
    '-p -pid': attaches,
  },
  operands: { words: many() },
  effects: ({ words, command, batch }, call) => [
    !batch && code('other', call.stdin),
    exec([...words, ...command]),
    call.program !== 'lldb' && words[1] && isNumber(words[1].text) && attaches.claims?.(words[1]),
  ],
  examples: { 'gdb -batch -ex run -ex bt ./app': [runProject('app', 'app')] },
});

export const valgrind = program('valgrind', {
  ...wraps({
    '-q -s -v --quiet --verbose': inert,
    '--trace-children --gen-suppressions --exit-on-first-error --undef-value-errors': attachedText,
    '--tool --leak-check --show-* --track-* --error-* --errors-for-leak-kinds --num-callers --suppressions':
      attachedText,
    '--log-file --xml-file --callgrind-out-file --massif-out-file': attached(path('write')),
  }),
  examples: { 'valgrind --leak-check=full ./app': [runProject('app', 'app')] },
});

export const strace = program('strace ltrace', {
  ...does((command) => exec(command), {
    '-c -C -f -i -k -q -r -t -T -x -y -z -Z --follow-forks --summary-only': inert,
    // Unabbreviated, each `execve` is printed with its environment.
    '-v --no-abbrev': means(ENVIRONMENT),
    '-e': valued((expression) => /^a(bbrev)?=/.test(expression.text) && ENVIRONMENT),
    '-a -P -s -S --trace': text,
    '-o --output': valued((file) =>
      /^[|!]/.test(file.text) ? code('sh', withText(file, file.text.slice(1))) : write(file),
    ),
    '-p --attach': attaches,
  }),
  syntax: 'posix',
  examples: { 'strace -f -o log rm a': [write('log'), remove('a')] },
});

export const perf = program('perf', {
  subcommands: {
    'stat record': {
      ...does((command) => exec(command), { '-d -g': inert, '-e -F -r --call-graph': text, '-o': path('write') }),
      syntax: 'posix',
    },
    'report annotate list': reports({ '--stdio --no-children': inert, '--sort': text, '-i': path('read') }),
  },
  examples: { 'perf stat rm a': [remove('a')] },
});

export const ccache = program('ccache sccache', {
  ...does((command) => exec(command), { '-s --show-stats': inert }),
  syntax: 'posix',
  examples: { 'ccache cc -E a.c': [read('a.c')] },
});
