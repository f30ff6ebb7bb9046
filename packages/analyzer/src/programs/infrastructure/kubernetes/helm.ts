import {
  type Act,
  acts,
  actsWithAnyOptions,
  attached,
  callService,
  changeRemote,
  changesSystem,
  create,
  executable,
  flag,
  harmless,
  hasWord,
  hostClaim,
  install,
  one,
  optional,
  path,
  program,
  read,
  reports,
  type Spec,
  secret,
  subcommand,
  targetOf,
  text,
  toWord,
  tree,
  values,
  WORDS,
  withOperands,
  write,
} from '../../../spec/index.ts';
import { isSecretName } from '../../../words/variables.ts';
import { startsContainer } from '../docker/run.ts';
import {
  changesService,
  client,
  doubtful,
  fileOrUrl,
  ownService,
  queries,
  remotely,
  showsSecrets,
  staysLocal,
} from '../remote.ts';
import { generatedSecrets, isDryRun } from './resources.ts';

const CHART_OPTIONS = {
  ...harmless(
    `-g -i --atomic --create-namespace --devel --force --generate-name --include-crds --install --keep-history --no-hooks
    --quiet --reuse-values --skip-crds --strict --wait --with-subcharts`,
    '-s --api-versions --kube-version --set --set-json --set-string --show-only --timeout --version',
  ),
  '-f --values': fileOrUrl,
  '--repo': fileOrUrl,
  '--output-dir': tree('write'),
  '--post-renderer': executable,
};

const DEBUG = { '--debug': flag('debugs') };
const VALUES = secret('show', "a release's values");

const CHART_SECRETS = secret('show', "a chart's Secrets, which --hide-secret leaves out");

const rendersChart: Act = (_, call, words) => [
  words.map((word) => word.text.includes('://') && hostClaim(word, 'read')),
  queries(_, call, words),
];

/** The dry run of an install or upgrade prints what the chart renders, its Secrets included. */
function release(act: Act): Spec {
  return subcommand({
    options: {
      ...CHART_OPTIONS,
      ...DEBUG,
      '--hide-secret': flag('hidesSecrets'),
      '--dry-run': attached(values('dryRun')),
    },
    operands: WORDS,
    effects: ({ words, debugs, hidesSecrets, dryRun }, call) => {
      const target = targetOf(words, call);
      if (!isDryRun(dryRun)) return act(target, call, words);
      const renders = /(install|upgrade)$/.test(call.name) && !call.name.endsWith('uninstall');
      return [rendersChart(target, call, words), renders && [debugs && VALUES, !hidesSecrets && CHART_SECRETS]];
    },
  });
}

const lists = acts(
  queries,
  harmless(
    '-a -A -d -l -q -r --all --all-namespaces --date --deployed --failed --pending --short --versions',
    '-o --filter --max --output --revision',
  ),
);

export const helm = program('helm', {
  variables: { 'HELM_NAMESPACE HELM_KUBECONTEXT': text },
  sharedOptions: { ...DEBUG, ...harmless('', '-n --kube-context --namespace'), '--kubeconfig': doubtful },
  subcommands: {
    'list ls history hist search version': lists,
    env: acts((_, __, [name]) => (!name || isSecretName(name.text)) && secret('show', "Helm's environment")),
    status: subcommand({
      options: {
        ...harmless('--show-desc --show-resources', '--revision'),
        ...DEBUG,
        '-o --output': values('formats'),
      },
      operands: WORDS,
      effects: ({ debugs, formats }, call) => [ownService(call), (debugs || hasWord(formats, /^(?!table$)/)) && VALUES],
    }),
    'template lint show inspect': acts(rendersChart, CHART_OPTIONS),
    get: { subcommands: { 'notes metadata': lists }, ...actsWithAnyOptions(showsSecrets) },
    repo: { subcommands: { 'list ls update up': lists }, ...acts(changesSystem('settings')) },
    plugin: { subcommands: { 'list ls': lists }, ...acts(changesSystem('packages')) },
    'dependency dep': { subcommands: { 'list ls': lists, 'build update up': acts(() => install('helm')) } },
    'pull fetch': acts((_, __, charts) => install('helm', charts), harmless('--untar', '--version')),
    create: subcommand({ operands: { folder: one(tree('write')) } }),
    package: acts((_, __, charts) => [charts.map((chart) => read(chart)), create('.')]),
    'install upgrade rollback': release(remotely('deploy')),
    'uninstall delete del un': release(remotely('delete')),
    push: actsWithAnyOptions(remotely('publish')),
  },
  ...acts(withOperands(changesService)),
  examples: {
    'helm list -A': [callService('helm')],
    'helm upgrade -i web ./chart --dry-run': [callService('helm'), CHART_SECRETS],
    'helm upgrade -i web ./chart --dry-run --hide-secret': [callService('helm')],
    'helm uninstall web': [callService('helm'), changeRemote('delete', 'web')],
  },
});

export const kustomize = program('kustomize', {
  subcommands: {
    build: subcommand({
      options: { '-o --output': path('write') },
      operands: { folder: optional(fileOrUrl) },
      effects: ({ folder = toWord('.') }, call) => generatedSecrets(folder, call),
    }),
    version: reports(),
    'edit create': actsWithAnyOptions(() => write('kustomization.yaml')),
  },
  examples: { 'kustomize build base': [read('base')] },
});

export const localClusters = program('kind minikube k3d colima', {
  ...client(
    [
      ['version|', staysLocal],
      ['get kubeconfig|kubeconfig get', showsSecrets],
      ['get (clusters|nodes)|status|ip|logs|list|(cluster|node|profile|addons|service) list', queries],
      ['start|create cluster|cluster create|load|image load', startsContainer],
    ],
    harmless('', '-n -o -p --cpus --driver --memory --name --output --profile'),
  ),
  examples: {
    'kind get clusters': [callService('kind')],
    'minikube delete': [callService('minikube'), changeRemote('delete', 'delete')],
  },
});
