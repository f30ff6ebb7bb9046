import {
  callService,
  changeRemote,
  code,
  create,
  does,
  exec,
  globText,
  inert,
  joined,
  many,
  program,
  read,
  remove,
  runProject,
  text,
  use,
  values,
  withText,
  write,
} from '../../../spec/index.ts';
import { splitAssignments } from '../../shell/wrappers.ts';
import { changesRegistry, dryRun, publishes } from '../shared/outward.ts';
import { built, runs, wraps } from '../shared/project.ts';
import { runScript } from './scripts.ts';

// Small tools that package.json scripts are written with.

/** The tool expands `{a,b}` itself. Past the first such list, each stands for any name. */
function alternativesOf(pattern: string): string[] {
  const [, head = '', list, tail = ''] = /^([^{]*)\{([^{}]*)\}(.*)$/s.exec(pattern) ?? [];
  return list?.split(',').map((each) => head + each + tail.replace(/\{.*\}/s, '*')) ?? [pattern];
}

export const rimraf = program('rimraf del-cli premove', {
  ...does(
    (paths) =>
      paths.map((path) =>
        alternativesOf(path.text).map((text) => remove(withText(path, globText(text)), { recursive: true })),
      ),
    {
      '-g -G -v --glob --no-glob --verbose --preserve-root': inert,
    },
  ),
  examples: {
    'rimraf dist': [remove('dist', { recursive: true })],
    "rimraf '{a,b}.db'": [remove('a.db', { recursive: true }), remove('b.db', { recursive: true })],
  },
});

export const mkdirp = program('mkdirp', {
  ...does((paths) => paths.map((path) => create(path, { folder: 'any' }))),
  examples: { 'mkdirp dist': [create('dist')] },
});

export const shx = program('shx', { ...wraps(), examples: { 'shx rm a': [remove('a')] } });

export const crossEnv = program('cross-env cross-env-shell', {
  syntax: 'posix',
  operands: { words: many() },
  effects: ({ words }, call) => {
    const { env, command } = splitAssignments(words);
    return call.program === 'cross-env' ? exec(command, { env }) : code('sh', joined(command), { env });
  },
  examples: { 'cross-env NODE_ENV=test jest': [runProject('jest')] },
});

export const dotenv = program('dotenv', {
  syntax: 'posix',
  options: { '-e -f --file': values('files'), '-o --override': inert },
  operands: { words: many() },
  effects: ({ files, words }) => {
    const sources = files.length > 0 ? files : ['.env'];
    const first = words[0]?.text ?? '';
    if (/^(get|list)$/.test(first)) return sources.map((file) => read(file));
    if (/^(set|unset)$/.test(first)) return sources.map((file) => write(file));
    const command = first === 'run' ? words.slice(words[1]?.text === '--' ? 2 : 1) : words;
    return [sources.map(use), exec(command)];
  },
  examples: { 'dotenv -- jest': [use('.env'), runProject('jest')], 'dotenv list': [read('.env')] },
});

export const concurrently = program('concurrently conc', {
  ...does(
    (commands) =>
      commands.map((command) => {
        const text = command.text.replace(/^(npm|pnpm|yarn|bun):(\S+)/, "$1 run '$2'");
        return code('sh', withText(command, text), { projectTools: true });
      }),
    {
      '-k -r -g --kill-others --kill-others-on-fail --raw --group --no-color --timings': inert,
      '-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries': text,
    },
  ),
  examples: { "concurrently -k 'rm a' npm:test": [remove('a'), runProject('npm run')] },
});

export const npmRunAll = program('npm-run-all npm-run-all2 run-s run-p', {
  ...does((names, call) => names.map((name) => runScript({ name, args: [] }, call)), {
    '-c -l -n -p -r -s --continue-on-error --print-label --print-name --parallel --race --serial --sequential --silent':
      inert,
    '--max-parallel': text,
  }),
  examples: { 'run-s lint test': [runProject('run-s')] },
});

export const husky = program('husky lefthook simple-git-hooks', {
  ...does(() => write('.git/hooks')),
  subcommands: { run: runs({ '--all-files --force': inert }) },
  examples: { husky: [write('.git/hooks')] },
});

export const changeset = program('changeset', {
  subcommands: {
    'add init status version pre': runs({ '--empty --verbose': inert, '--since --snapshot': text }),
    publish: publishes('npm', { '--tag --otp': text }),
  },
  examples: { 'changeset status': [runProject('changeset status')] },
});

export const releasers = program('semantic-release release-it np gh-pages', {
  ...publishes('npm', { '--dry-run': dryRun, '--ci --no-ci': inert }),
  examples: { 'semantic-release': [callService('npm'), changeRemote('publish', 'semantic-release')] },
});

/** Whatever they are told, these put the project, or a report about it, where others see it. */
export const uploaders = program(
  `surge chromatic percy codecov coveralls bumpp changelogithub pkg-pr-new angular-cli-ghpages ngh
  beachball shipjs bundlewatch tbump ghp-import`,
  {
    ...publishes('npm', { '--dry-run': dryRun }),
    examples: { 'surge dist': [callService('npm'), changeRemote('publish', 'dist')] },
  },
);

export const vsce = program('vsce ovsx', {
  subcommands: {
    'package ls': runs({ '--no-dependencies --pre-release --yarn': inert, '-o --out': built }),
    publish: publishes('vsce'),
    unpublish: changesRegistry('vsce', 'delete'),
  },
  examples: { 'vsce package': [runProject('vsce package')] },
});
