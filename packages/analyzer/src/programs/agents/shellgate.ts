import {
  changeSystem,
  inert,
  many,
  means,
  type Options,
  path,
  program,
  read,
  show,
  subcommand,
  text,
  write,
} from '../../spec/index.ts';

const JUDGING: Options = {
  '--json': inert,
  '--profile --os --shell --cwd --workspace': text,
  '--policy': path('use'),
};

const UNDO = changeSystem('undo', 'shellgate undo');
const PURGE = changeSystem('gate', 'shellgate undo --purge');

/** An agent may ask what the gate would say, and ask a person for an undo. All else approves, loosens or reads the gate. */
export const shellgate = program('shellgate', {
  options: { '-V -h': inert },
  operands: { words: many() },
  effects: ({ words: [first] }) => first && changeSystem('gate', `shellgate ${show(first)}`),
  subcommands: {
    check: subcommand({ options: { ...JUDGING, '--explain': inert, '--intent': text }, operands: { command: many() } }),
    undo: subcommand({
      options: {
        '--json --list --diff --since --force --yes': inert,
        '--checkpoint --save --keep': text,
        '--purge': means(PURGE),
      },
      operands: { steps: many() },
      effects: () => UNDO,
    }),
    replay: subcommand({
      options: {
        ...JUDGING,
        '--top --by --min-green --max-misses --max-needless --max-loosened': text,
        '--baseline': path('read'),
        '--out --csv --junit --html': path('write'),
      },
      operands: { files: many(path('read')) },
    }),
  },
  examples: {
    "shellgate check --explain 'git push'": [],
    'shellgate replay cases.jsonl --out /tmp/out.jsonl': [read('cases.jsonl'), write('/tmp/out.jsonl')],
    'shellgate undo': [UNDO],
    'shellgate undo --purge': [PURGE, UNDO],
    'shellgate stop': [changeSystem('gate', 'shellgate stop')],
    'shellgate approvals approve 1': [changeSystem('gate', 'shellgate approvals')],
  },
});
