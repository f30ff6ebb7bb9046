import { isManifest } from '../../../paths/places.ts';
import {
  type Claims,
  callService,
  changeSystem,
  flag,
  inert,
  install,
  many,
  means,
  nothing,
  path,
  program,
  reports,
  type Spec,
  subcommand,
  text,
  toWord,
  unknown,
  use,
  valued,
  values,
  type Word,
} from '../../../spec/index.ts';
import {
  addPackages,
  changePackages,
  changesPackages,
  changesSettings,
  otherSource,
  queries,
  showsSettings,
} from '../shared/outward.ts';
import { built, interpreter, leavesFolder } from '../shared/project.ts';

const isProjectFolder = ({ text }: Word): boolean =>
  /^\.{1,2}(\[|$)|^[^:@]*\/[^:@]*$/.test(text) && !/\.(whl|zip|tgz|tar\.\w+)$/.test(text);

const SOURCES = {
  '-i --index-url --extra-index-url --index --default-index --proxy': otherSource,
  '-f --find-links': valued((place) => unknown('operand', place)),
  '--trusted-host': text,
};

const PIP_INSTALL = {
  ...SOURCES,
  [`-I -U --upgrade --ignore-installed --force-reinstall --reinstall --no-deps --pre --no-index --no-build-isolation
    --no-compile --compile --prefer-binary --require-hashes --no-warn-script-location --no-warn-conflicts --use-pep517
    --ignore-requires-python --all-extras --strict --no-clean --check-build-dependencies`]: inert,
  [`--no-binary --only-binary --upgrade-strategy --progress-bar --root-user-action -C --config-settings --platform
    --python-version --extra --group --abi --implementation --use-feature --use-deprecated --exists-action`]: text,
  // Constraints can name another index, or an address for a package.
  '-c --constraint': values('constraints', path('read')),
  '-t --target --prefix --root -d --dest -w --wheel-dir --report': built,
  '-r --requirement --requirements': values('lists'),
  '-e --editable': values('editable'),
  '--user --system --break-system-packages': flag('isGlobal'),
  '--dry-run': flag('dryRun'),
};

/** A list or project that lies in the workspace is its manifest. */
function installFrom(source: Word, manager: string): Claims {
  const isOwn = !leavesFolder(source) && !/:|^-$/.test(source.text);
  return install(manager, isOwn ? [] : [source]);
}

/** Changes are noticed only in a list that is named like a manifest. */
export function installList(list: Word, manager: string): Claims {
  return isManifest(list.text) ? installFrom(list, manager) : install(manager, [list]);
}

export function pipInstall(manager: string): Spec {
  return subcommand({
    options: PIP_INSTALL,
    operands: { packages: many() },
    effects: ({ packages, lists, editable, constraints, isGlobal, dryRun }, call) => {
      const projects = [...editable, ...packages.filter(isProjectFolder)];
      const named = packages.filter((name) => !isProjectFolder(name));
      return [
        isGlobal && !dryRun && changePackages(packages, call),
        lists.map((list) => [use(list), installList(list, manager)]),
        projects.map((project) => installFrom(project, manager)),
        named.length > 0 && addPackages(manager, constraints.length > 0 ? undefined : 'pypi', named),
      ];
    },
  });
}

/** Which environment loses the packages is not known. */
export const pipUninstall = changesPackages({ '-y --yes --break-system-packages --system': inert, '-r': path('use') });

export const pipListing = reports({
  '-e -l --editable --exclude-editable --local --user --not-required --all --system --invert --pre --include-editable':
    inert,
  '--format --exclude --path --depth --package': text,
  '-o -u --outdated --uptodate': means(callService('pip')),
});

export const pipShow = reports({ '-f --files --system': inert });

export const pip = program('pip pip2 pip3 pip3.*', {
  variables: {
    [`PIP_DISABLE_PIP_VERSION_CHECK PIP_NO_CACHE_DIR PIP_NO_INPUT PIP_QUIET PIP_PROGRESS_BAR PIP_DEFAULT_TIMEOUT
      PIP_ROOT_USER_ACTION`]: text,
    PIP_CACHE_DIR: path('write'),
  },
  options: { '-V': inert },
  sharedOptions: {
    '-q -v --quiet --verbose --no-cache-dir --no-color --no-input --disable-pip-version-check --isolated': inert,
    '--require-virtualenv --no-python-version-warning': inert,
    '--timeout --default-timeout --retries': text,
    '--python': interpreter,
    '--log --cache-dir': built,
  },
  effects: nothing,
  subcommands: {
    'install download wheel': pipInstall('pip'),
    uninstall: pipUninstall,
    'list freeze check inspect debug hash help': pipListing,
    show: pipShow,
    'index search': queries('pip', { ...SOURCES, '--pre': inert }),
    cache: subcommand({ subcommands: { 'dir info list': reports(), 'purge remove': changesPackages() } }),
    config: subcommand({
      sharedOptions: { '--user --global --site': inert },
      subcommands: { 'get list debug': showsSettings(), 'set unset edit': changesSettings() },
    }),
  },
  examples: {
    'pip install -r requirements.txt': [use('requirements.txt'), install('pip')],
    "pip install -e '.[dev]'": [install('pip')],
    'pip install requests': [addPackages('pip', 'pypi', [toWord('requests')])],
    'pip install -e git+https://example.com/x': [install('pip', ['git+https://example.com/x'])],
    'pip install --user x': [changeSystem('packages', 'x'), addPackages('pip', 'pypi', [toWord('x')])],
    'pip list': [],
  },
});
