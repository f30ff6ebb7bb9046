import {
  always,
  type Claims,
  changeRepository,
  changeSystem,
  code,
  discard,
  exec,
  inert,
  inspect,
  joined,
  many,
  pathOrStdin,
  program,
  read,
  remove,
  type Spec,
  secret,
  subcommand,
  text,
  type Word,
  type WordLike,
} from '../../spec/index.ts';

function wrapping(claims: (words: Word[]) => Claims): Spec {
  return subcommand({ syntax: 'no-options', operands: { words: many() }, effects: ({ words }) => claims(words) });
}

/** These join their words for a shell. */
const throughShell = wrapping((words) => code('sh', joined(words)));
const projectTool = (words: readonly WordLike[]): Claims => exec(words, { projectTools: true });

/** Runs another program and shortens its output. */
export const rtk = program('rtk', {
  syntax: 'posix',
  options: { '-v -vv -vvv --verbose -u --ultra-compact --skip-env': inert },
  operands: { command: many() },
  effects: ({ command }) => exec(command),
  subcommands: {
    proxy: wrapping((words) => (words.length === 1 ? code('sh', joined(words)) : exec(words))),
    'test err summary': throughShell,
    lint: wrapping((words) =>
      projectTool(
        /^[a-z][\w-]*$/.test(words[0]?.text ?? '') && words[0]?.text !== 'src' ? words : ['eslint', ...words],
      ),
    ),
    grep: wrapping((words) => exec(['grep', '-r', ...words])),
    'read smart json log': subcommand({
      syntax: 'gnu',
      options: { '-n --line-numbers': inert, '-l --level -m --max-lines --tail-lines -d --depth': text },
      operands: { files: many(pathOrStdin('read')) },
    }),
    env: always(secret('show', 'the environment')),
    'gain discover deps': always(inspect('.'), { '--history --graph --daily --all': inert, '--format --since': text }),
    init: always(changeSystem('schedule', "agents' hooks"), { '-g --global': inert }),
  },
  examples: {
    'rtk git reset --hard': [discard('edits'), changeRepository()],
    "rtk test 'true; rm a'": [remove('a')],
    'rtk read .env -l minimal': [read('.env')],
  },
});
