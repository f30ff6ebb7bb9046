import {
  callService,
  changeRemote,
  changeSystem,
  create,
  does,
  inert,
  install,
  means,
  program,
  reports,
  runProject,
  text,
  use,
  valued,
} from '../../../spec/index.ts';
import { publishes, queries, upgrades } from '../shared/outward.ts';
import { built, checks, scaffolds } from '../shared/project.ts';
import { installList } from './pip.ts';

// Tools that are used beside pip.

export const pipCompile = upgrades('pip', {
  '-q -U --quiet --upgrade --generate-hashes --all-extras --no-header --universal --strip-extras': inert,
  '--extra --python-version --resolver -P --upgrade-package': text,
  '-o --output-file': built,
});

export const pipTools = program('pip-compile', {
  ...pipCompile,
  examples: { 'pip-compile': [install('pip', ['newer versions'])] },
});

export const pipSync = does((lists) => [install('pip'), lists.map((list) => installList(list, 'pip'))], {
  '--system --user --break-system-packages': means(changeSystem('packages', "the system's Python")),
});

export const pipSyncTool = program('pip-sync', {
  ...pipSync,
  examples: { 'pip-sync requirements.txt': [install('pip')] },
});

export const pipdeptree = program('pipdeptree', {
  ...reports({ '-r -j --reverse --json --json-tree': inert, '-p -w --packages --warn': text }),
  examples: { 'pipdeptree -p flask': [] },
});

export const pipAudit = program('pip-audit pip_audit safety', {
  ...queries('pip', {
    '--desc --strict --local --json': inert,
    '-f --format': text,
    // It resolves a list by installing it.
    '-r': valued((list) => [use(list), runProject('pip-audit')]),
  }),
  examples: { 'pip-audit': [callService('pip')] },
});

export const twine = program('twine', {
  subcommands: {
    check: checks({ '--strict': inert }),
    'upload register': publishes('twine', { '--skip-existing --verbose': inert, '-r --repository': text }),
  },
  examples: { 'twine upload a.whl': [callService('twine'), changeRemote('publish', 'a.whl')] },
});

export const virtualenv = program('virtualenv', {
  ...scaffolds({ '-q --quiet --system-site-packages': inert, '-p --python': text }),
  examples: { 'virtualenv .venv': [create('.venv')] },
});
