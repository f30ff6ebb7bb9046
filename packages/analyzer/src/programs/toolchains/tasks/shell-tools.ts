import {
  attachedText,
  code,
  does,
  exec,
  inert,
  path,
  program,
  read,
  remove,
  runProject,
  text,
  valued,
  write,
} from '../../../spec/index.ts';
import { upgrades } from '../shared/outward.ts';
import { checks, fixes, formats, onlyChecks, runs } from '../shared/project.ts';

export const shellcheck = program('shellcheck', {
  ...checks({
    '-a -x -V --check-sourced --external-sources --norc': inert,
    '-C --color': attachedText,
    '-e -f -i -o -P -s -S --exclude --format --include --enable --source-path --shell --severity --rcfile': text,
  }),
  examples: { 'shellcheck -x run.sh': [read('run.sh')] },
});

export const shfmt = program('shfmt', {
  ...checks({
    '-w --write': fixes,
    '-d -l -s -f -bn -ci -sr -fn --diff --list --simplify': inert,
    '-i -ln --indent': text,
  }),
  syntax: 'words',
  examples: { 'shfmt -i 2 -w run.sh': [write('run.sh')] },
});

export const configLinters = program('actionlint hadolint checkmake vale', {
  ...checks({
    '-color -no-color -oneline -verbose -no-exit -no-wrap': inert,
    '-f -format -ignore -c -config -config-file -output -minAlertLevel -glob': text,
  }),
  syntax: 'words',
  subcommands: { sync: upgrades('vale') },
  examples: { actionlint: [read('.')] },
});

export const bats = program('bats shellspec prove', {
  ...runs({
    '-c -l -p -r -t -T -v --count --pretty --recursive --tap --timing --print-output-on-failure': inert,
    '-f -F -j --filter --formatter --jobs --filter-tags': text,
  }),
  examples: { 'bats -r test': [runProject('bats')] },
});

export const hyperfine = program('hyperfine', {
  ...does((commands) => commands.map((command) => code('sh', command)), {
    '-i -N --ignore-failure --show-output': inert,
    '-m -M -n -r -u -w --min-runs --max-runs --command-name --runs --time-unit --warmup --style': text,
    '-c -p -s --cleanup --prepare --setup --conclude --reference': valued((command) => code('sh', command)),
    '--export-json --export-csv --export-markdown': path('write'),
  }),
  examples: { "hyperfine -p 'rm a' true": [remove('a')] },
});

export const taplo = program('taplo', {
  subcommands: { 'fmt format': formats({ '--check': onlyChecks, '--diff': inert }), 'check lint': checks() },
  examples: { 'taplo fmt --check a.toml': [read('a.toml')] },
});

export const xvfbRun = program('xvfb-run', {
  ...does((command) => exec(command), { '-a --auto-servernum': inert, '-n --server-num': text }),
  syntax: 'posix',
  examples: { 'xvfb-run -a rm a': [remove('a')] },
});
