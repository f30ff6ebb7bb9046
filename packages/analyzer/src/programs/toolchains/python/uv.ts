import {
  ANY,
  type Call,
  type Claims,
  callService,
  changeSystem,
  code,
  directory,
  does,
  exec,
  flag,
  harmless,
  hostClaim,
  hostOf,
  inert,
  install,
  literal,
  many,
  means,
  nothing,
  optional,
  path,
  program,
  read,
  remove,
  reports,
  runProject,
  subcommand,
  text,
  valued,
  write,
} from '../../../spec/index.ts';
import { addPackages, changesLogin, changesPackages, dryRun, otherSource, publishes } from '../shared/outward.ts';
import {
  built,
  formats,
  interpreter,
  leavesFolder,
  loaded,
  loadsProject,
  onlyChecks,
  runs,
  scaffolds,
} from '../shared/project.ts';
import { pipInstall, pipListing, pipShow, pipUninstall } from './pip.ts';
import { pipCompile, pipSync } from './pip-tools.ts';
import { fetchedTool } from './pipx.ts';

const UV_SHARED = {
  '-q -v -n --quiet --verbose --no-cache --offline --no-progress --native-tls --no-config --preview --refresh --no-python-downloads --managed-python --no-managed-python':
    inert,
  '--color --python-preference --link-mode': text,
  '-p --python': interpreter,
  '--project --config-file': loaded,
  '--index --default-index --index-url --extra-index-url': otherSource,
  '--cache-dir': built,
  '--directory': directory,
};

const SELECTION = {
  [`--frozen --locked --no-sync --dev --no-dev --only-dev --all-extras --all-groups --all-packages --no-default-groups
    --no-editable --exact --inexact --active --isolated --no-project --no-install-project --no-build-isolation
    --compile-bytecode --reinstall --no-sources --check --dry-run --no-env-file --no-install-workspace --no-build --no-binary`]:
    inert,
  '--no-install-package --no-build-isolation-package --python-platform': text,
  '--extra --no-extra --group --no-group --only-group --package --reinstall-package --resolution --prerelease': text,
  '-U --upgrade': means(install('uv', ['newer versions'])),
  '-P --upgrade-package': valued((name) => install('uv', [name])),
};

const EXTRA_PACKAGES = {
  '-w --with --with-requirements': valued((name) => install('uv', [name])),
  '--with-editable': loaded,
  '--env-file': path('use'),
};

const uvRun = subcommand({
  syntax: 'posix',
  options: { ...SELECTION, ...EXTRA_PACKAGES, '-m --module': flag('isModule'), '-s --script': flag('isScript') },
  operands: { words: many() },
  effects: ({ words, isModule, isScript }) => {
    const first = words[0]?.text ?? '';
    // It first fetches and builds whatever the project's environment lacks.
    const syncs = runProject('uv run');
    if (isModule) return [syncs, exec(['python', '-m', ...words])];
    if (/^https?:/.test(first)) {
      return [hostClaim(first, 'read'), code('python', { text: ANY, taint: { download: hostOf(first).host } })];
    }
    const isFile = isScript || first === '-' || first.endsWith('.py');
    return [syncs, exec(isFile ? ['python', ...words] : words, { projectTools: true })];
  },
});

const uvTool = fetchedTool('uv', { ...UV_SHARED, ...EXTRA_PACKAGES, '--isolated': inert });

/** Syncing removes whatever the lock file does not name, also from an environment that others use. */
function otherEnvironment(call: Call): Claims {
  const folder = call.variable('UV_PROJECT_ENVIRONMENT');
  return literal(folder) !== undefined && leavesFolder(folder) && write(folder);
}

/** These start the interpreter in the project's environment, or build the project to learn its metadata. */
const STARTS_PYTHON = /^uv (tree|export|version|format|pip \w+|python (list|find|pin))$/;

export const uv = program('uv', {
  variables: {
    [`UV_LINK_MODE UV_NO_CACHE UV_OFFLINE UV_FROZEN UV_LOCKED UV_NO_SYNC UV_NO_PROGRESS UV_HTTP_TIMEOUT
      UV_COMPILE_BYTECODE UV_PROJECT_ENVIRONMENT`]: text,
    UV_CACHE_DIR: path('write'),
  },
  options: { '-V': inert },
  sharedOptions: UV_SHARED,
  effects: nothing,
  subcommands: {
    run: uvRun,
    'sync lock remove': does((_, call) => [install('uv'), otherEnvironment(call)], {
      ...SELECTION,
      '--optional': text,
    }),
    add: does((packages) => addPackages('uv', 'pypi', packages), {
      ...SELECTION,
      '--editable --raw': inert,
      '--optional --script': text,
      '-r --requirements': valued((list) => install('uv', [list])),
    }),
    'tree export': reports({
      ...SELECTION,
      '--no-hashes --no-emit-project --no-emit-workspace --no-header --no-annotate --no-dedupe --invert --universal':
        inert,
      '--outdated': means(callService('uv')),
      '-d --depth --format --prune --no-emit-package': text,
      '-o --output-file': built,
    }),
    build: runs({
      '--sdist --wheel --all-packages --no-sources --no-build-isolation': inert,
      '--package': text,
      '-o --out-dir': built,
    }),
    format: formats({ '--check --diff': onlyChecks }),
    init: scaffolds({ '--app --lib --bare --package --no-readme --no-workspace': inert, '--name --vcs': text }),
    venv: subcommand({
      options: {
        ...harmless('--allow-existing --no-project --relocatable --seed --system-site-packages', '--prompt'),
        '-c --clear': flag('clears'),
      },
      operands: { folder: optional() },
      effects: ({ folder = '.venv', clears }) => [clears && remove(folder, { recursive: true }), write(folder)],
    }),
    version: does(([version]) => version && write('pyproject.toml'), {
      '--short': inert,
      '--bump': valued(() => write('pyproject.toml')),
    }),
    help: reports(),
    publish: publishes('uv', { '--dry-run': dryRun }),
    pip: subcommand({
      subcommands: {
        install: pipInstall('uv'),
        sync: pipSync,
        compile: pipCompile,
        uninstall: pipUninstall,
        'list freeze check tree': pipListing,
        show: pipShow,
      },
    }),
    tool: subcommand({
      subcommands: {
        run: uvTool,
        'list dir': reports({ '--show-paths --bin': inert }),
        'install upgrade uninstall update-shell': changesPackages({ '-e --editable --force --all': inert }),
      },
    }),
    python: subcommand({
      subcommands: {
        'list find dir': reports({ '--only-installed --all-versions': inert }),
        pin: does(() => write('.python-version'), {
          '--global': means(changeSystem('settings', 'the default Python')),
        }),
        'install upgrade uninstall update-shell': changesPackages(),
      },
    }),
    'cache self': subcommand({
      subcommands: { 'dir size version': reports(), 'clean clear prune update uninstall': changesPackages() },
    }),
    auth: changesLogin,
  },
  startup: (call) => STARTS_PYTHON.test(call.name) && loadsProject(call),
  examples: {
    'uv run --frozen pytest -q': [runProject('uv run'), runProject('pytest')],
    'uv run --with rich pytest': [install('uv', ['rich']), runProject('uv run'), runProject('pytest')],
    'uv run rm a': [runProject('uv run'), remove('a')],
    'uv sync --all-extras': [install('uv')],
    'uv tool install ruff': [changeSystem('packages', 'ruff')],
  },
});

export const uvx = program('uvx', { ...uvTool, examples: { 'uvx ruff check': [install('uv', ['ruff']), read('.')] } });
