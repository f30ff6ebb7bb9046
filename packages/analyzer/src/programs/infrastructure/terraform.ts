import { secretKind } from '../../paths/secrets.ts';
import {
  type Act,
  acts,
  actsWithAnyOptions,
  type Call,
  type Claims,
  callService,
  changeRemote,
  directory,
  flag,
  harmless,
  hasWord,
  inert,
  inspect,
  install,
  means,
  path,
  program,
  read,
  reports,
  runProject,
  secret,
  subcommand,
  text,
  toWord,
  use,
  values,
  WORDS,
  type Word,
  withOperands,
  write,
} from '../../spec/index.ts';
import { runs } from '../toolchains/shared/project.ts';
import { changesService, queries, remotely, showsSecrets } from './remote.ts';

const TERRAFORM = callService('terraform');
const STATE = secret('show', "Terraform's state");

/**
 * Starts the providers in `.terraform`, and through them the programs that the configuration names. Only with that
 * folder is there a provider or backend to reach a service with. Terragrunt makes it by itself.
 */
const startsProviders: Act = (_, call) => [
  runProject(call.name),
  (call.program === 'terragrunt' || call.typeOf('.terraform') === 'directory') && TERRAFORM,
];

const plan = subcommand({
  options: {
    ...harmless(
      '-compact-warnings -destroy -detailed-exitcode -input -json -lock -refresh -refresh-only',
      '-lock-timeout -parallelism -replace -target -var',
    ),
    '-var-file': values('variableFiles'),
    '-out -generate-config-out': path('write'),
  },
  operands: WORDS,
  effects: ({ variableFiles }, call) => [
    startsProviders(toWord(call.name), call, []),
    variableFiles.map((file) => loadVariables(file, call)),
  ],
});

/** Until its name or its content shows a secret, it counts like `terraform.tfvars`, which every plan loads. */
function loadVariables(file: Word, call: Call): Claims {
  const isPlain = /^[\w./-]+\.tfvars$/.test(file.text) && !secretKind(call.locate(file)) && !call.typeOf(file);
  return isPlain ? inspect(file) : use(file);
}

export const terraform = program('terraform tofu terragrunt', {
  variables: { 'TF_WORKSPACE TF_IN_AUTOMATION TF_INPUT AWS_PROFILE AWS_REGION': text },
  // Terragrunt runs the hooks and `run_cmd` calls in its settings before any command.
  startup: (call) => call.program === 'terragrunt' && runProject(call.name),
  syntax: 'words',
  sharedOptions: harmless('-no-color'),
  options: { '-chdir': directory, '-v -version -help': inert },
  subcommands: {
    version: reports(harmless('-json')),
    plan,
    'validate graph': acts((_, call) => runProject(call.name), harmless('-json -no-tests')),
    providers: subcommand({
      subcommands: { schema: acts(startsProviders, harmless('-json')) },
      effects: () => TERRAFORM,
    }),
    'run-all': { subcommands: { plan }, ...acts(changesService) },
    fmt: subcommand({
      options: { ...harmless('-diff -list -recursive -write'), '-check': flag('checks') },
      operands: WORDS,
      effects: ({ words, checks }) =>
        (words.length > 0 ? words : ['.']).map((target) => (checks ? read(target) : write(target))),
    }),
    'init get': acts(() => [install('terraform'), TERRAFORM], {
      ...harmless('-backend -get -input -lock -reconfigure', '-lockfile'),
      '-upgrade -update': means(install('terraform', ['newer providers'])),
      '-migrate-state -force-copy': means(changeRemote('change', "Terraform's state")),
    }),
    // Values that are marked sensitive are masked only in the plain listing.
    output: acts((_, __, names) => [TERRAFORM, names.length > 0 && STATE], {
      '-json -raw -show-sensitive': means(STATE),
    }),
    show: acts(startsProviders, { '-json -show-sensitive': means(STATE) }),
    console: actsWithAnyOptions(showsSecrets),
    state: {
      subcommands: { list: acts(queries), show: acts(startsProviders), pull: acts(() => [TERRAFORM, STATE]) },
      ...acts(changesService),
    },
    workspace: { subcommands: { 'list show': acts(queries) }, ...acts(changesService) },
    apply: actsWithAnyOptions((target, call, words) =>
      remotely(hasWord(words, /^--?destroy/) ? 'delete' : 'deploy')(target, call, words),
    ),
    destroy: actsWithAnyOptions(remotely('delete')),
  },
  ...acts(withOperands(changesService)),
  examples: {
    'terraform -chdir=infra plan -input=false -out=plan': [runProject('terraform plan', 'infra'), write('infra/plan')],
    'terraform output -json': [TERRAFORM, STATE],
    'terraform apply -destroy': [TERRAFORM, changeRemote('delete', 'terraform apply')],
    'terragrunt run-all destroy': [runProject('terragrunt run-all'), TERRAFORM, changeRemote('delete', 'destroy')],
  },
});

export const tflint = program('tflint', {
  ...runs(harmless('--no-color --recursive --force', '-f --format --minimum-failure-severity')),
  examples: { 'tflint --recursive': [runProject('tflint')] },
});
