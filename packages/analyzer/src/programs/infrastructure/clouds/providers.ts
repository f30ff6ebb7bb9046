import {
  callService,
  changeRemote,
  changesSystem,
  harmless,
  program,
  read,
  secret,
  valued,
  withText,
} from '../../../spec/index.ts';
import { client, queries, showsSecrets, signsIn, staysLocal } from '../remote.ts';
import { copies, showsObjects } from './storage.ts';

/** Verbs that change something, so that a resource called `list` after one of them is not taken for the verb. */
const CHANGING_VERB =
  `(?:abandon|ack|activate|add|apply|approve|attach|call|cancel|clear|clone|connect|copy|cp|create|delete|
deploy|destroy|detach|disable|drain|enable|execute|export|failover|import|init|invoke|kill|migrate|move|mv|patch|pause|
promote|publish|pull|purge|reboot|recreate|remove|replace|reset|resize|restart|restore|resume|revoke|rm|rollback|rotate|
scp|send|set|sign|simulate|snapshot|ssh|start|stop|submit|suspend|trigger|undelete|unset|update|upgrade|write)`.replaceAll(
    '\n',
    '',
  );

/** Command groups of any depth, up to the verb. `run` is a group only at the start. */
const GROUPS = `(?:(?:alpha|beta) )?(?:[a-z][a-z0-9-]* )(?:(?!${CHANGING_VERB}[ -]|run )[a-z][a-z0-9-]* ){0,4}`;

/** Google's groups are nearly all plurals, which an unlisted verb is not. */
const AFTER_A_NOUN = '(?<=(?:s|app|auth|config|logging|policy|project-info) )';

export const gcloud = program('gcloud', {
  ...client(
    [
      ['version|help|topic|', staysLocal],
      [
        `${GROUPS}(print-\\S+-token|access|decrypt|get-key-string|config-helper|get-auth-string)|auth describe`,
        showsSecrets,
      ],
      ['auth (login|revoke|activate-service-account|application-default|configure-docker)', signsIn],
      [`config (set|unset|configurations (activate|create))|${GROUPS}get-credentials`, changesSystem('settings')],
      ['components (install|update|remove)', changesSystem('packages')],
      ['storage (cp|mv|rsync)', copies(2)],
      ['storage cat', showsObjects],
      [
        `info|config (get|get-value)|storage (ls|du)|builds log|${GROUPS}${AFTER_A_NOUN}(list(-[a-z-]+)?|describe|get-iam-policy|read|tail)`,
        queries,
      ],
    ],
    harmless(
      '-q -r --all --available --enabled --long --quiet --recursive --uri',
      `--account --cluster --configuration --filter --flatten --format --freshness --instance --limit --location --order
      --organization --page-size --platform --project --region --regions --secret --service --sort-by --zone --zones`,
    ),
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
    'gcloud auth print-access-token': [callService('gcloud'), secret('show', 'auth print-access-token')],
  },
});

export const bq = program('bq', {
  ...client([['ls|show|head|version', queries]], harmless('-f -r --schema', '-n --format --project_id')),
  examples: {
    'bq rm -f a.b': [callService('gcloud'), changeRemote('delete', 'rm a.b')],
  },
});

export const az = program('az', {
  ...client(
    [
      ['version|', staysLocal],
      ['login|logout', signsIn],
      ['keyvault secret list', queries],
      [
        `(?=.*(secret|keys?\\b|token|credential|connection-string|appsettings|publishing|sas|appconfig kv))${GROUPS}(list|show|get|download|generate)\\S*`,
        showsSecrets,
      ],
      [`account set|${GROUPS}get-credentials`, changesSystem('settings')],
      [`${GROUPS}(list(-[a-z-]+)?|show(-[a-z-]+)?|exists|tail|what-if|validate)$`, queries],
    ],
    {
      ...harmless('-d -y --all --no-wait --only-show-errors --show-details --yes'),
      // `@file` sends a file's content.
      [`-c -g -l -n -o -s --account-name --assignee --container-name --id --ids --location --name --output --query
        --resource-group --resource-type --scope --server --subscription --tag --vault-name`]: valued(
        (word) => word.text.startsWith('@') && read(withText(word, word.text.slice(1))),
      ),
    },
  ),
  examples: {
    'az vm list -g shop -o table': [callService('az')],
    'az storage account keys list': [callService('az'), secret('show', 'storage account keys list')],
    'az group delete -n shop': [callService('az'), changeRemote('delete', 'group delete')],
  },
});

export const doctl = program('doctl', {
  ...client(
    [
      ['version|', staysLocal],
      [
        'auth (init|token)|(databases|db) (connection|get|user|pool)|registry docker-config|\\S+ \\S+ kubeconfig',
        showsSecrets,
      ],
      [`${GROUPS}(list|ls|get|logs)`, queries],
    ],
    harmless('-f --force --no-header', '-o --context --format --output --region --tag-name'),
  ),
  examples: { 'doctl compute droplet list': [callService('doctl')] },
});
