import {
  type Act,
  acts,
  actsWithAnyOptions,
  attached,
  attachedText,
  callService,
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
  read,
  reports,
  type Spec,
  secret,
  show,
  subcommand,
  targetOf,
  toWord,
  valued,
  values,
  WORDS,
  type Word,
  withOperands,
  withText,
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

const KUBECTL = callService('kubectl');
const NAMES_SECRETS = /(^|[,/])secrets?($|[,./?])/i;

const SELECTION = {
  ...harmless(
    '-A -R --all --all-namespaces --ignore-not-found --recursive --show-managed-fields',
    '-l --field-selector --selector --template --timeout',
  ),
  '-f --filename -k --kustomize': fileOrUrl,
};

const OUTPUT = valued((format) => {
  const file = /-file=(.*)/.exec(format.text)?.[1];
  return file !== undefined && read(withText(format, file));
});

const READ_OPTIONS = {
  ...SELECTION,
  ...harmless(
    '-w --client --containers --list --namespaced --no-headers --short --show-events --show-kind --show-labels --watch --watch-only --output-watch-events',
    '-L --api-group --api-version --chunk-size --for --label-columns --revision --sort-by --subresource --types --verbs',
  ),
  '-o --output': OUTPUT,
};

const reads = acts(queries, READ_OPTIONS);

const get = subcommand({
  options: { ...READ_OPTIONS, '-o --output --template': values('formats', OUTPUT), '--raw': values('paths', doubtful) },
  operands: WORDS,
  effects: ({ words, formats, paths }) => {
    // The plain table gives only the names of secrets.
    const showsValues = paths.length > 0 || formats.some((format) => !/^(name|wide)$/.test(format.text));
    return [
      KUBECTL,
      showsValues && hasWord([...words, ...paths], NAMES_SECRETS) && secret('show', "the cluster's secrets"),
    ];
  },
});

/** `--dry-run` alone means `client`, and the last one given counts. */
export function isDryRun(given: readonly Word[]): boolean {
  return /^(|client|server|true)$/.test(given.at(-1)?.text ?? 'none');
}

const fromFile = valued((word) => read(withText(word, word.text.replace(/^[\w.-]+=/, ''))));

function changing(act: Act): Spec {
  return subcommand({
    options: {
      ...SELECTION,
      ...harmless(
        '-i -t --delete-emptydir-data --force --ignore-daemonsets --local --now --overwrite --prune --rm --save-config --server-side --stdin --tty',
        '-p --env --field-manager --from --grace-period --image --labels --name --patch --port --replicas --restart --schedule --target-port --type',
      ),
      '--cascade --validate --wait': attachedText,
      '-o --output': OUTPUT,
      '--from-literal': valued((word) => entrusted([word])),
      '--from-file --from-env-file': fromFile,
      '--dry-run': attached(values('dryRun')),
    },
    operands: WORDS,
    effects: ({ words, dryRun }, call) => (isDryRun(dryRun) ? KUBECTL : act(targetOf(words, call), call, words)),
  });
}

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
    'top explain events version api-resources api-versions wait diff': reads,
    'cluster-info': subcommand({ effects: () => KUBECTL }),
    logs: acts(
      queries,
      harmless(
        '-f -p --all-containers --all-pods --follow --ignore-errors --prefix --previous --timestamps',
        '-c -l --container --limit-bytes --max-log-requests --selector --since --since-time --tail',
      ),
    ),
    kustomize: acts((_, __, [folder]) => fileOrUrl.claims?.(folder ?? toWord('.')), { '-o --output': path('write') }),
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
    'kubectl delete pod a --dry-run=none': [KUBECTL, changeRemote('delete', 'pod a')],
    'kubectl exec web -- rm /a': [KUBECTL, changeSystem('container', 'web'), exec(['rm', '/a'], { on: 'web' })],
  },
});
