import {
  callService,
  changeRemote,
  changeSystem,
  directory,
  does,
  exec,
  flag,
  inert,
  install,
  many,
  nothing,
  path,
  program,
  reports,
  runProject,
  type Spec,
  subcommand,
  text,
  toWord,
  values,
} from '../../../spec/index.ts';
import { addPackages, changesPackages, changesSettings, queries, showsSettings } from '../shared/outward.ts';
import { runs } from '../shared/project.ts';
import { packageRunner } from './package-runners.ts';
import {
  addDependencies,
  GLOBAL,
  LISTING,
  MANAGER_OPTIONS,
  REGISTRY_COMMANDS,
  removeDependencies,
  startProject,
  updateDependencies,
} from './packages.ts';
import { runScript } from './scripts.ts';

const WORKSPACES = { '-w --workspace': values('filters'), '-ws --ws --workspaces': flag('everywhere') };

function npmScript(fixedName?: string): Spec {
  return subcommand({
    options: WORKSPACES,
    operands: { words: many() },
    effects: ({ words, filters, everywhere }, call) => {
      const [name, ...args] = fixedName === undefined ? words : [toWord(fixedName), ...words];
      return name && runScript({ name, args, filters, everywhere }, call);
    },
  });
}

export const npm = program('npm', {
  variables: {
    [`npm_config_loglevel npm_config_audit npm_config_fund npm_config_update_notifier npm_config_progress
      NPM_CONFIG_LOGLEVEL NPM_TOKEN`]: text,
    'npm_config_cache NPM_CONFIG_CACHE': path('write'),
  },
  options: { ...GLOBAL, '-v': inert },
  sharedOptions: { ...MANAGER_OPTIONS, ...WORKSPACES, '--include-workspace-root': inert, '-C --prefix': directory },
  effects: nothing,
  subcommands: {
    ...REGISTRY_COMMANDS,
    'run run-script rum urn': npmScript(),
    'test t tst': npmScript('test'),
    start: npmScript('start'),
    stop: npmScript('stop'),
    restart: npmScript('restart'),
    'install i in ins inst isntall add ci clean-install install-test it': addDependencies,
    'update up upgrade': updateDependencies,
    'uninstall un remove rm r prune dedupe ddp rebuild rb': removeDependencies,
    'exec x': packageRunner('npm'),
    'init create': startProject,
    'ls list ll la explain why query root prefix bin sbom': reports(LISTING),
    // They open the browser or viewer that the project's `.npmrc` names.
    'fund help': runs(LISTING),
    get: showsSettings(),
    set: changesSettings(),
  },
  examples: {
    'npm test -- --watch=false': [runProject('npm test')],
    'npm run deploy': [runProject('npm run'), changeRemote('deploy', 'deploy')],
    'npm ci': [install('npm')],
    'npm i -D left-pad': [addPackages('npm', 'npm', [toWord('left-pad')])],
    'npm -g install left-pad': [changeSystem('packages', 'left-pad')],
    'npm publish --dry-run': [runProject('npm publish')],
    'npm publish': [callService('npm'), changeRemote('publish', 'npm publish')],
    'npm config get registry': [],
  },
});

export const corepack = program('corepack', {
  subcommands: {
    'enable disable prepare install use up': changesPackages({ '-g --global --activate': inert }),
    'pnpm yarn npm': {
      ...does((words, call) => exec([call.name.replace(/^\S+ /, ''), ...words])),
      syntax: 'no-options',
    },
  },
  examples: { 'corepack pnpm install': [install('pnpm')] },
});

export const nodeVersions = program('nvm fnm', {
  subcommands: {
    'ls list current which version use env': reports({ '--lts --silent --no-colors': inert }),
    'ls-remote list-remote': queries('node', { '--lts': inert }),
    'install i uninstall': changesPackages({ '--lts': inert }),
    'alias unalias default': changesSettings(),
    exec: { ...does(([, ...command]) => exec(command)), syntax: 'posix' },
  },
  examples: { 'nvm use 20': [], 'nvm install 22': [changeSystem('packages', '22')] },
});
