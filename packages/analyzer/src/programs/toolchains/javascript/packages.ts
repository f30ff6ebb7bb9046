import {
  type Call,
  type Claims,
  callService,
  changeRemote,
  changeRepository,
  create,
  does,
  flag,
  gnu,
  inert,
  install,
  many,
  means,
  reports,
  runProject,
  type Spec,
  subcommand,
  text,
  values,
  type Word,
  write,
} from '../../../spec/index.ts';
import {
  addPackages,
  changePackages,
  changesLogin,
  changesPackages,
  changesRegistry,
  changesSettings,
  dryRun,
  otherSource,
  publishes,
  queries,
  showsSettings,
} from '../shared/outward.ts';
import { built, loadsProjectWith } from '../shared/project.ts';
import { installScripts, lifecycleScripts } from './scripts.ts';

// What the JavaScript package managers have in common.

export const MANAGER_OPTIONS = {
  [`-s --silent -q --quiet --verbose --json --parseable --long --color --no-color --no-progress --progress --offline
    --prefer-offline --prefer-online --ignore-scripts --no-audit --audit --no-fund --no-update-notifier --if-present
    --foreground-scripts --non-interactive`]: inert,
  '--loglevel --reporter': text,
  '--registry': otherSource,
  '--cache --cache-dir --cache-folder --store-dir': built,
};

export const GLOBAL = { '-g --global': flag('global'), '-L --location': values('location') };

const DEPENDENCY_OPTIONS = {
  ...GLOBAL,
  [`-D -d -E -O -P -S -W -f --save --no-save --save-dev --save-exact --save-optional --save-peer --save-prod --dev
    --exact --optional --peer --prod --production --no-optional --force --frozen-lockfile --no-frozen-lockfile
    --prefer-frozen-lockfile --immutable --immutable-cache --pure-lockfile --check-files --check-cache --lockfile-only
    --package-lock-only --no-package-lock --no-lockfile --legacy-peer-deps --strict-peer-deps --ignore-engines --latest
    --no-strict-peer-dependencies --shamefully-hoist --fix-lockfile --ignore-workspace --inline-builds --strict-peer-dependencies --resolution-only --no-cache`]:
    inert,
  '--omit --include --only --mode --network-timeout --network-concurrency --child-concurrency --install-strategy --linker --tag':
    text,
  // The project's own lifecycle scripts still run.
  '--dry-run': inert,
};

function dependencyCommand(effects: (packages: Word[], call: Call) => Claims): Spec {
  return subcommand({
    syntax: 'gnu',
    options: DEPENDENCY_OPTIONS,
    operands: { packages: many() },
    effects: ({ packages, global, location }, call) => {
      if (global || location.some(({ text }) => text !== 'project')) return changePackages(packages, call);
      return effects(packages, call);
    },
  });
}

export const addDependencies = dependencyCommand((packages, call) => [
  // Deno's bare names may be JSR's.
  addPackages(call.program, call.program === 'deno' ? undefined : 'npm', packages),
  installScripts(call),
]);
export const updateDependencies = dependencyCommand((packages, call) =>
  install(call.program, packages.length > 0 ? packages : ['newer versions']),
);
export const removeDependencies = dependencyCommand((_, call) => install(call.program));

export const LISTING = {
  '-a -g -l -p -D -P --all --global --dev --prod --production --link --compatible --package-lock-only': inert,
  '--depth --omit --include --pattern --format --audit-level --level --groups --searchlimit': text,
};

export const settingsCommand = subcommand({
  syntax: 'gnu',
  subcommands: {
    get: showsSettings(LISTING),
    'list ls': showsSettings(LISTING),
    'set delete rm unset edit fix': changesSettings(GLOBAL),
  },
});

const registryRecords = (listings: string): Spec =>
  subcommand({
    syntax: 'gnu',
    subcommands: {
      [listings]: queries('npm'),
      'add set rm remove grant revoke create destroy public restricted edit': changesRegistry('npm'),
    },
  });

/** A package's starter kit, or without one an empty project, made by the `init-module` that `.npmrc` may name. */
export const startProject = gnu(
  does(([kit], call) => (kit ? install(call.program, [kit]) : [create('.'), loadsProjectWith('.npmrc')(call)]), {
    '-y --yes -f --force -p --private': inert,
    '--scope --template': text,
  }),
);

export const REGISTRY_COMMANDS = {
  'view info show v search outdated ping whoami': gnu(queries('npm', LISTING)),
  audit: subcommand({
    syntax: 'gnu',
    options: LISTING,
    subcommands: { fix: updateDependencies, signatures: queries('npm') },
    effects: () => callService('npm'),
  }),
  publish: gnu(
    publishes('npm', {
      '--dry-run': dryRun,
      '--provenance --no-git-checks --force': inert,
      '--access --tag --otp --publish-branch --new-version': text,
      '--no-dry-run': means(changeRemote('publish', 'the package')),
    }),
  ),
  unpublish: gnu(changesRegistry('npm', 'delete')),
  'deprecate undeprecate star unstar': gnu(changesRegistry('npm')),
  'owner author dist-tag dist-tags tag team org access': registryRecords('ls list get ls-packages ls-collaborators'),
  'login logout adduser add-user token': gnu(changesLogin),
  'link ln unlink': gnu(changesPackages(GLOBAL)),
  'config c': settingsCommand,
  pack: gnu(
    does((packages, call) => (packages.length > 0 ? install(call.program, packages) : runProject(call.name)), {
      '--dry-run': inert,
      '--pack-destination --destination --out --filename': built,
    }),
  ),
  version: gnu(
    does(
      ([version], call) => version && [runProject(call.name), changeRepository(), lifecycleScripts(['version'], call)],
      {
        '--no-git-tag-version --allow-same-version': inert,
        '-m --message --preid': text,
      },
    ),
  ),
  'cache store': subcommand({
    syntax: 'gnu',
    subcommands: {
      'ls list dir path status verify': reports(),
      'clean clear rm prune delete': changesPackages({ '-f --force --all': inert }),
    },
  }),
  pkg: subcommand({
    syntax: 'gnu',
    subcommands: { get: reports(), 'set delete fix': does(() => write('package.json')) },
  }),
};
