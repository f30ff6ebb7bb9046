// Each reader with sound texts to start from. A text is only ever read: nothing here can run a command.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROGRAMS } from '../../../packages/analyzer/src/programs/index.ts';
import { loadSettings } from '../../../packages/gate/src/config/load-settings.ts';
import { assess, compilePolicy } from '../../../packages/policy/src/index.ts';
import { readEntries } from '../../../packages/replay/src/input/read.ts';
import { createRedactor } from '../../../packages/text/src/index.ts';

const LINUX = { os: 'linux', shell: 'bash', cwd: '/work/app', workspace: '/work/app', home: '/home/dev' };
const WINDOWS = { os: 'win32', cwd: 'C:/work/app', workspace: 'C:/work/app', home: 'C:/Users/dev' };
const GRAMMAR = [
  'for f in *.txt {a,b}{1..3}; do [[ $f =~ ^a(b|c) && -f "$f" ]] && cp "${f%.*}" "${d:-x}/${f//a/b}"; done',
  'f() { local a=(1 2); case $1 in a|b) echo $((a[0] + 1));; *) cat <(ls) >&2;; esac; }; f a | while read -r l; do :; done',
  "cat > a.sh <<'EOF'\nls $'a\\tb' `pwd`\nEOF\nif test -s a.sh; then sh a.sh; else eval \"cd ~/x\"; fi",
];
const long = (unit) => unit.repeat(250_000 / unit.length);
/** Each would make a careless regular expression backtrack. */
const HARD_COMMANDS = [
  `cp a${long('/')}b c/`,
  `cat ${long('cert')}`,
  `cat ${long('firebase-adminsdk')}`,
  `mktemp '${long('XXX ')}'`,
  long('cls;'),
  `bash -c '${long('cls;')}'`,
  `mvn ${long('.')}`,
  `gh pr view -R a${long('.')}`,
  `git clone a${long('/')}b`,
  `git checkout ${long('a')}_`,
  `echo $((1 + "${long(']')}" + 1))`,
];
const RECORDS = [
  '{"command":"ls","expect":["GREEN"],"context":{"os":"linux"},"files":{"a":"b"}}\n{"command":["a","b"]}\n',
  '[\n  {"command": "echo \\"a\\"", "intent": "x"},\n  {"command": "ls"}\n]',
  'A title\n\ncommand,intent,expect\n"echo ""a, b""",x,Allow\nls,,ask or Deny\n',
  'Command;OS\r\nls;macOS\r\n',
  '# a list\nls -l\ngit status\n',
];

export function readersIn(repository, folder) {
  const datasets = join(repository, 'test/datasets');
  const records = readdirSync(datasets)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => readFileSync(join(datasets, name), 'utf8').trim().split('\n'))
    .map((line) => JSON.parse(line))
    .filter(({ command }) => typeof command === 'string');
  const shellOf = ({ context }) => context?.shell ?? (context?.os === 'win32' ? 'powershell' : 'bash');
  const written = (shell) => records.filter((record) => shellOf(record) === shell).map(({ command }) => command);
  const commands = [...PROGRAMS.flatMap(examplesOf), ...written('bash')];
  const policies = readFileSync(join(repository, 'docs/policy.md'), 'utf8').match(/(?<=```yaml\n)[^`]+/g);

  const policy = compilePolicy();
  const redactor = createRedactor([]);
  const judged = (seeds, context = LINUX) => ({ seeds, read: (command) => assess({ command, context }, policy) });
  const using = (pattern) => judged(commands.filter((command) => pattern.test(command)));
  function saved(name, text) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  return {
    options: { ...judged(commands), hard: HARD_COMMANDS },
    bash: judged([...GRAMMAR, ...commands.filter((command) => /\$[({]|<<|; do /.test(command)).slice(0, 30)]),
    sed: using(/^sed /),
    awk: using(/^g?awk /),
    SQL: using(/^(psql|mysql|sqlite3) /),
    find: using(/^find /),
    'inline code': using(/^(python3?|node|perl|ruby) /),
    PowerShell: {
      ...judged(written('powershell'), { ...WINDOWS, shell: 'powershell' }),
      hard: [`PORT=${long('3')} npm start`, `$a.to${long('time')}é()`],
    },
    cmd: { ...judged(written('cmd'), { ...WINDOWS, shell: 'cmd' }), hard: [`set /a a${long('+')}b=1`] },
    secrets: {
      seeds: commands.filter((command) => /token|password|secret|key|:\/\//i.test(command)),
      read: redactor.redact,
    },
    datasets: {
      seeds: RECORDS,
      async read(text) {
        for await (const _ of readEntries([{ path: saved('records', text) }]));
      },
    },
    policies: {
      hard: [`rules:\n  ${'- '.repeat(20_000)}a\nversion: 1\n`],
      seeds: policies.map((text) => text.replace(/^workspaces:.*\n/m, '')),
      read: (text) =>
        compilePolicy(loadSettings({ policyFile: saved('policy.yaml', text), home: folder, environment: {} })),
    },
  };
}

function examplesOf({ examples = {}, subcommands = {} }) {
  return [...Object.keys(examples), ...Object.values(subcommands).flatMap(examplesOf)];
}
