import {
  acts,
  actsWithAnyOptions,
  changeRemote,
  changeSystem,
  changesSystem,
  exec,
  harmless,
  hasWord,
  inert,
  means,
  path,
  privilege,
  program,
  reports,
  secret,
  show,
  subcommand,
  toWord,
  valued,
  WORDS,
  withOperands,
} from '../../../spec/index.ts';
import {
  changesService,
  doubtful,
  entrusted,
  fileOrUrl,
  otherHost,
  queries,
  remotely,
  showsSecrets,
  signsIn,
} from '../remote.ts';
import { changing, generatedSecrets, get, KUBECTL, NAMES_SECRETS, READ_OPTIONS, reads } from './resources.ts';

const enter = subcommand({
  options: harmless('-i -q -t --quiet --stdin --tty', '-c --container --pod-running-timeout'),
  operands: WORDS,
  effects: ({ words: [pod, ...command] }) =>
    pod && [KUBECTL, changeSystem('container', pod), exec(command, { on: show(pod) })],
});

export const kubectl = program('kubectl oc', {
  sharedOptions: {
    ...harmless('', '-n --cluster --context --namespace --request-timeout --user'),
    '--as --as-group': valued((user) => privilege(`acting as ${show(user)}`)),
    '-s --server': otherHost,
    '--token': valued((word) => entrusted([word])),
    // A kubeconfig can name a program to run, and a high log level prints whole responses.
    '--kubeconfig -v --v': doubtful,
  },
  subcommands: {
    get,
    // The description of a service account's secret includes its token.
    describe: acts(
      (target, call, words) => (hasWord(words, NAMES_SECRETS) ? showsSecrets : queries)(target, call, words),
      READ_OPTIONS,
    ),
    'completion help options': reports(),
    'top explain events version api-resources api-versions wait': reads,
    diff: acts(queries, { ...READ_OPTIONS, ...harmless('--force-conflicts --server-side', '--field-manager') }),
    plugin: { subcommands: { list: reports() } },
    'cluster-info': subcommand({ effects: () => KUBECTL }),
    logs: acts(
      queries,
      harmless(
        '-f -p --all-containers --all-pods --follow --ignore-errors --prefix --previous --timestamps',
        '-c -l --container --limit-bytes --max-log-requests --selector --since --since-time --tail',
      ),
    ),
    kustomize: acts((_, call, [folder = toWord('.')]) => [fileOrUrl.claims?.(folder), generatedSecrets(folder, call)], {
      '-o --output': path('write'),
    }),
    auth: { subcommands: { 'can-i whoami': reads }, ...acts(changesService) },
    rollout: { subcommands: { 'status history': reads }, ...changing(remotely('deploy')) },
    config: {
      subcommands: {
        'current-context get-contexts get-clusters get-users': reads,
        view: acts(queries, {
          ...READ_OPTIONS,
          '--minify': inert,
          '--raw --flatten': means(secret('show', 'the kubeconfig')),
        }),
      },
      ...acts(changesSystem('settings')),
    },
    exec: enter,
    'port-forward proxy': actsWithAnyOptions((target) => [KUBECTL, changeRemote('change', target)]),
    extract: actsWithAnyOptions(showsSecrets),
    login: actsWithAnyOptions(signsIn),
    'apply replace': changing(remotely('deploy')),
    'delete drain': changing(remotely('delete')),
    'annotate autoscale cordon create expose label patch run scale set taint uncordon': changing(remotely('change')),
  },
  ...acts(withOperands(changesService)),
  examples: {
    'kubectl -n shop get pods -o wide': [KUBECTL],
    'kubectl exec web -- env': [KUBECTL, changeSystem('container', 'web'), exec(['env'], { on: 'web' })],
    'kubectl get secrets': [KUBECTL],
    'kubectl get cm,secret -oyaml': [KUBECTL, secret('show', "the cluster's secrets")],
    'kubectl delete pod a --dry-run=client': [KUBECTL],
    'kubectl label secret a b=c --dry-run=client -o yaml': [KUBECTL, secret('show', "the cluster's secrets")],
    'kubectl delete pod a --dry-run=none': [KUBECTL, changeRemote('delete', 'pod a')],
    'kubectl exec web -- rm /a': [KUBECTL, changeSystem('container', 'web'), exec(['rm', '/a'], { on: 'web' })],
  },
});
