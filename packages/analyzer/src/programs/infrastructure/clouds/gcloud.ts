import {
  callService,
  changeRemote,
  changesSystem,
  harmless,
  program,
  secret,
  text,
  valued,
} from '../../../spec/index.ts';
import {
  client,
  outputFormat,
  picksEnvironment,
  queries,
  showsSecrets,
  showsWorkload,
  signsIn,
  staysLocal,
} from '../remote.ts';
import { ANY_GROUPS, groups, unlisted } from './command-groups.ts';
import { copies, showsObjects } from './storage.ts';

const TRACK = '(?:(?:alpha|beta) )?';
/** Their descriptions hold no secrets. */
const PLAIN = groups(`artifacts.{repositories,packages,versions,tags,files,locations} artifacts.docker.{images,tags}
  billing.{accounts,projects,budgets} components config config.configurations organizations projects services
  resource-manager.folders app app.{services,instances,regions,domain-mappings}
  compute.{accelerator-types,addresses,backend-buckets,disks,disk-types,firewall-rules,forwarding-rules,health-checks}
  compute.{images,instance-groups,machine-types,network-endpoint-groups,networks,operations,regions,reservations,routes}
  compute.{security-policies,snapshots,ssl-certificates,target-http-proxies,target-https-proxies,target-pools,url-maps,zones}
  compute.instance-groups.{managed,unmanaged} compute.networks.{subnets,peerings} compute.networks.vpc-access.connectors
  compute.{backend-services,routers} compute.routers.nats container.{images,operations} dns.{managed-zones,record-sets,policies}
  filestore.instances firestore.{databases,operations} firestore.indexes.composite functions.{regions,runtimes}
  iam.{roles,service-accounts,workload-identity-pools} iam.service-accounts.keys kms.{keyrings,keys,locations} kms.keys.versions
  logging.{buckets,logs,metrics,sinks} monitoring.{dashboards,policies} pubsub.{topics,subscriptions,schemas,snapshots}
  redis.instances run.{regions,domain-mappings} secrets secrets.versions spanner.{instances,databases}
  sql.{instances,databases,backups,operations,users,tiers,flags} storage.{buckets,objects} tasks.queues`);
/** Their descriptions hold variables, start-up scripts, headers or credentials. Their listings are summaries. */
const WORKLOADS = groups(`run.{services,revisions,jobs,worker-pools} run.jobs.executions functions app.versions builds
  builds.triggers compute.{instances,instance-templates,machine-images,project-info} container.{clusters,node-pools}
  scheduler.jobs workflows workflows.executions dataflow.jobs dataproc.{clusters,jobs} composer.environments
  ai.{models,endpoints,custom-jobs} monitoring.channels`);
const OTHER_READS = [
  'info|auth list|config (get|get-value)|storage (ls|du)|builds log|asset search-all-(resources|iam-policies)',
  'logging (read|tail)|(app|functions|run (services|jobs|revisions)) logs (read|tail)|container get-server-config',
  'container images list-tags|compute backend-services get-health|compute routers get-status',
  'compute instance-groups( (un)?managed)? (list-instances|get-named-ports)|(container|sql) operations wait',
  'compute (instances|networks) get-effective-firewalls|pubsub topics list-subscriptions|iam list-grantable-roles',
].join('|');
/** As in `value(status.url)`. */
const PICKS_FIELDS = /^(value|table|csv|json|yaml|get)(\[[^\]]*\])?\(.+\)$/s;

export const gcloud = program('gcloud', {
  variables: {
    [`CLOUDSDK_CORE_PROJECT CLOUDSDK_CORE_ACCOUNT CLOUDSDK_ACTIVE_CONFIG_NAME CLOUDSDK_COMPUTE_REGION
      CLOUDSDK_COMPUTE_ZONE CLOUDSDK_CORE_DISABLE_PROMPTS`]: text,
  },
  ...client(
    [
      ['version|help|topic|', staysLocal],
      [
        `${ANY_GROUPS}(print-\\S+-token|access|decrypt|get-key-string|config-helper|get-auth-string|fetch-\\S+-token)|auth describe|config get(-value)? \\S*(password|token)\\S*`,
        showsSecrets,
      ],
      ['auth (login|revoke|activate-service-account|application-default|configure-docker)', signsIn],
      [`config (set|unset|configurations (activate|create))|${ANY_GROUPS}get-credentials`, changesSystem('settings')],
      ['components (install|update|remove)', changesSystem('packages')],
      ['storage (cp|mv|rsync)', copies(2)],
      ['storage cat', showsObjects],
      [`${TRACK}(${PLAIN} (list|describe)|(${PLAIN}|${WORKLOADS}) get-iam-policy|${OTHER_READS})`, queries],
      [`${TRACK}${WORKLOADS} list`, showsWorkload(true, PICKS_FIELDS)],
      [`${TRACK}${WORKLOADS} describe`, showsWorkload(false, PICKS_FIELDS)],
      ['.+', unlisted(/^((list|describe|search-all|get)(-[a-z-]+)?|read|tail|wait)$/)],
    ],
    {
      '--flatten': valued(picksEnvironment),
      '--format': outputFormat,
      ...harmless(
        '-q -r --all --available --enabled --gen2 --global --include-tags --long --ongoing --quiet --recursive --uri',
        `--account --cluster --configuration --filter --freshness --instance --limit --location --order
      --organization --page-size --platform --project --region --regions --secret --service --sort-by --zone --zones`,
      ),
    },
    { options: '--dry-run', commands: /^storage rsync / },
  ),
  examples: {
    'gcloud run services list --project a': [callService('gcloud')],
    'gcloud compute instances stop list': [
      callService('gcloud'),
      changeRemote('change', 'compute instances stop list'),
    ],
    'gcloud pubsub subscriptions seek list': [
      callService('gcloud'),
      changeRemote('change', 'pubsub subscriptions seek list'),
    ],
    'gcloud run services describe a': [callService('gcloud'), secret('show', "a workload's environment")],
    'gcloud run services describe a --format="value(status.url)"': [callService('gcloud')],
    'gcloud auth print-access-token': [callService('gcloud'), secret('show', 'auth print-access-token')],
  },
});

export const bq = program('bq', {
  ...client([['ls|show|head|version', queries]], harmless('-f -r --schema', '-n --format --project_id')),
  examples: {
    'bq rm -f a.b': [callService('gcloud'), changeRemote('delete', 'rm a.b')],
  },
});
