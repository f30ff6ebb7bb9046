import {
  callService,
  changeRemote,
  directory,
  flag,
  inert,
  install,
  means,
  path,
  program,
  read,
  runProject,
  secret,
  subcommand,
  write,
} from '../../spec/index.ts';
import { always, does, harmless, hasWord, looks, WORDS, withOperands } from '../system/shorthands.ts';
import { changesService, queries, remotely, showsSecrets } from './remote.ts';

const TERRAFORM = callService('terraform');
const STATE = secret('show', "Terraform's state");

const PLAN_OPTIONS = {
  ...harmless(
    '-compact-warnings -destroy -detailed-exitcode -input -json -lock -refresh -refresh-only',
    '-lock-timeout -parallelism -replace -target -var',
  ),
  '-var-file': path('use'),
  '-out -generate-config-out': path('write'),
};

export const terraform = program('terraform tofu terragrunt', {
  syntax: 'words',
  sharedOptions: harmless('-no-color'),
  options: { '-chdir': directory, '-v -version -help': inert },
  subcommands: {
    version: looks(harmless('-json')),
    plan: does(queries, PLAN_OPTIONS),
    'validate graph': does((_, call) => runProject(call.name), harmless('-json -no-tests')),
    providers: subcommand({ effects: () => TERRAFORM }),
    fmt: subcommand({
      options: { ...harmless('-diff -list -recursive -write'), '-check': flag('checks') },
      operands: WORDS,
      effects: ({ words, checks }) =>
        (words.length > 0 ? words : ['.']).map((target) => (checks ? read(target) : write(target))),
    }),
    'init get': does(() => [install('terraform'), TERRAFORM], {
      ...harmless('-backend -get -input -lock -reconfigure', '-lockfile'),
      '-upgrade -update': means(install('terraform', ['newer providers'])),
      '-migrate-state -force-copy': means(changeRemote('change', "Terraform's state")),
    }),
    // Values that are marked sensitive are masked only in the plain listing.
    output: does((_, __, names) => [TERRAFORM, names.length > 0 && STATE], {
      '-json -raw -show-sensitive': means(STATE),
    }),
    show: does(queries, { '-json -show-sensitive': means(STATE) }),
    console: always(showsSecrets),
    state: {
      subcommands: { 'list show': does(queries), pull: does(() => [TERRAFORM, STATE]) },
      ...does(changesService),
    },
    workspace: { subcommands: { 'list show': does(queries) }, ...does(changesService) },
    apply: always((target, call, words) =>
      remotely(hasWord(words, /^--?destroy/) ? 'delete' : 'deploy')(target, call, words),
    ),
    destroy: always(remotely('delete')),
  },
  ...does(withOperands(changesService)),
  examples: {
    'terraform -chdir=infra plan -input=false -out=plan': [TERRAFORM, write('infra/plan')],
    'terraform output -json': [TERRAFORM, STATE],
    'terraform apply -destroy': [TERRAFORM, changeRemote('delete', 'terraform apply')],
    'terragrunt run-all destroy': [TERRAFORM, changeRemote('delete', 'run-all destroy')],
  },
});
