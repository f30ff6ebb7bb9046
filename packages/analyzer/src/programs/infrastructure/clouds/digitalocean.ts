import { callService, harmless, program, unknown } from '../../../spec/index.ts';
import { client, outputFormat, queries, showsSecrets, showsWorkload, staysLocal } from '../remote.ts';
import { groups, unlisted } from './command-groups.ts';

const PLAIN =
  groups(`account balance invoice projects projects.resources vpcs monitoring.alert registry registry.repository
  compute.{action,cdn,certificate,domain,droplet,firewall,image,load-balancer,region,reserved-ip,size,snapshot,ssh-key,tag,volume}
  compute.domain.records {k8s,kubernetes}.cluster {k8s,kubernetes}.cluster.node-pool`);

export const doctl = program('doctl', {
  ...client(
    [
      ['version|', staysLocal],
      [
        'auth (init|token)|(databases|db) (connection|get|list|ls|user|pool)|registry docker-config|\\S+ \\S+ kubeconfig',
        showsSecrets,
      ],
      ['apps spec get', showsWorkload(false)],
      ['apps (list|ls|get|list-deployments|get-deployment)', showsWorkload(true)],
      [`${PLAIN} (list|ls|get)|apps logs`, queries],
      ['.+', unlisted(/^(list|ls|get|logs)$/)],
    ],
    { ...harmless('-f --force --no-header', '--context --format --region --tag-name'), '-o --output': outputFormat },
  ),
  examples: {
    'doctl compute droplet list': [callService('doctl')],
    'doctl compute droplet-action kernel list': [
      callService('doctl'),
      unknown('subcommand', 'compute droplet-action kernel list'),
    ],
  },
});
