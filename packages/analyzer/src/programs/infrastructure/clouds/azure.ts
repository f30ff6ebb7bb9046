import {
  callService,
  changeRemote,
  changesSystem,
  harmless,
  path,
  program,
  read,
  runProject,
  secret,
  text,
  valued,
  values,
  withText,
} from '../../../spec/index.ts';
import {
  type ClientAct,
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

/** Their descriptions hold no secrets. */
const PLAIN =
  groups(`account account.management-group acr acr.{repository,manifest} ad.{app,sp,user,group,signed-in-user}
  ad.group.member aks aks.nodepool appservice.plan advisor.recommendation cdn.{profile,endpoint} cloud consumption.{usage,budget}
  containerapp.{env,replica} cosmosdb cosmosdb.sql.{database,container} cognitiveservices.account.deployment
  cognitiveservices.account devops.project disk eventhubs.{namespace,eventhub} extension feature group identity image keyvault
  lock monitor.{activity-log,metrics,diagnostic-settings} monitor.metrics.alert monitor.log-analytics.workspace
  network.{vnet,nsg,nic,lb,public-ip,route-table,private-endpoint,application-gateway} network.vnet.{subnet,peering}
  network.nsg.rule network.{dns,private-dns}.{zone,record-set} pipelines.runs policy.{assignment,definition,state} provider
  {postgres,mysql}.{flexible-server,server} {postgres,mysql}.flexible-server.{db,firewall-rule} repos repos.pr
  role.{assignment,definition} servicebus.{namespace,queue,topic} snapshot sql.{server,db} sql.server.firewall-rule
  staticwebapp storage.{account,container,blob,share,queue,table} tag vm vm.image vmss webapp functionapp webapp.config
  {webapp,functionapp}.deployment.slot`);
/** Their descriptions hold variables or parameters. */
const WORKLOADS = groups(`container containerapp containerapp.{revision,job} deployment.{group,sub} pipelines
  pipelines.{variable,variable-group} spring.app ml.job resource`);
const OTHER_READS = [
  'keyvault (secret|key|certificate) list|account list-locations|acr repository show-(tags|manifests)|aks get-(versions|upgrades)',
  'vm (list-(sizes|skus|usage|ip-addresses)|get-instance-view)|vmss list-instances|webapp (list-runtimes|log (tail|show))',
  'containerapp logs show|container logs|resource list|deployment (group|sub) (what-if|validate)|(group|storage (blob|container)) exists',
].join('|');
/** Groups and commands whose answers hold keys, passwords or signed addresses. */
const SECRETS = [
  'secret|keys?\\b|token|credential|connection-string|appsettings|publishing|sas|appconfig kv',
  'app auth|config (backup|storage-account)|(callback|cd)-url|iot \\S+ policy|connection list-configuration|app-insights|vpn-connection',
].join('|');

/** A table leaves out all that is nested. So does a query that ends in a field such as these. */
const summary = showsWorkload(false, /^table$|^[\w.[\]]*\b(name|id|location|fqdn|\w*State|\w*Status)$/);
const describesWorkload: ClientAct = (target, call, words, formats) => {
  const narrowing = formats.filter(({ text }) => !/^(jsonc?|yamlc?|tsv)$/.test(text));
  const query = narrowing.filter(({ text }) => text !== 'table');
  return summary(target, call, words, query.length > 0 ? query : formats);
};

export const az = program('az', {
  variables: {
    [`AZURE_CORE_OUTPUT AZURE_CORE_NO_COLOR AZURE_CORE_ONLY_SHOW_ERRORS AZURE_DEFAULTS_GROUP
      AZURE_DEFAULTS_LOCATION`]: text,
  },
  ...client(
    [
      ['version|', staysLocal],
      ['login|logout', signsIn],
      [`(${OTHER_READS})$`, queries],
      [`(?=.*(${SECRETS}))${ANY_GROUPS}(list|show|get|download|generate)\\S*`, showsSecrets],
      [`account set|${ANY_GROUPS}get-credentials`, changesSystem('settings')],
      ['bicep (build|lint)$', (_, call) => runProject(call.program)],
      [`${PLAIN} (list|show)$`, queries],
      [`${WORKLOADS} (list|show)$`, describesWorkload],
      ['.+', unlisted(/^((list|show)(-[a-z-]+)?|exists|tail|what-if|validate)$/)],
    ],
    {
      ...harmless('-d -y --all --no-wait --only-show-errors --show-details --yes'),
      '-o --output': outputFormat,
      '--query': values(
        'formats',
        valued(
          (query) =>
            picksEnvironment(query) || (/appSettings|connectionString/.test(query.text) && secret('show', query)),
        ),
      ),
      '-f --file --template-file': path('use'),
      // `@file` sends a file's content.
      [`-c -g -l -n -s --account-name --assignee --auth-mode --container-name --id --ids --location --name
        --resource-group --resource-type --scope --server --subscription --tag --vault-name --cluster-name --end-time --offset
        --org --organization --project --registry --repository --resource --server-name --slot --start-time --status --tail --top`]:
        valued((word) => word.text.startsWith('@') && read(withText(word, word.text.slice(1)))),
    },
  ),
  examples: {
    'az vm list -g shop -o table': [callService('az')],
    'az storage account keys list': [callService('az'), secret('show', 'storage account keys list')],
    'az containerapp list': [callService('az'), secret('show', "a workload's environment")],
    'az containerapp list -o table': [callService('az')],
    'az group delete -n shop': [callService('az'), changeRemote('delete', 'group delete')],
  },
});
