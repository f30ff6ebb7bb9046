import {
  changeSystem,
  inert,
  many,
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

/** An agent may ask what the gate would say. All else approves, loosens or reads the gate. */
export const shellgate = program('shellgate', {
  options: { '-V -h': inert },
  operands: { words: many() },
  effects: ({ words: [first] }) => first && changeSystem('gate', `shellgate ${show(first)}`),
  subcommands: {
    check: subcommand({ options: { ...JUDGING, '--explain': inert, '--intent': text }, operands: { command: many() } }),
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
    'shellgate approvals approve 1': [changeSystem('gate', 'shellgate approvals')],
  },
});
