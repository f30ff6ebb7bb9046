import { type Act, actsWithAnyOptions, changeRemote, mayRun, program, secret, unknown } from '../../spec/index.ts';

// Clients of clouds, clusters, brokers and backup stores whose commands are not described one by one. Every call
// stays unknown, and a verb that plainly destroys or changes something also counts as doing so.

const CLIENTS = `
  amplify azcopy azd b2 cf databricks dokku eb eksctl fastly hcloud ibmcloud linode-cli mc modal oci
  openstack s3cmd s5cmd scw vultr-cli
  argo argocd buildah crane crictl ctr flux helmfile istioctl k3s kops kubeadm linkerd microk8s regctl skaffold skopeo
  talosctl tkn velero
  ddev incus lando limactl lxc orb orbctl machinectl multipass pct qm VBoxManage vboxmanage
  cap chef-client consul etcdctl fab kamal knife nomad puppet
  atlas convex migrate ceph hadoop hdfs influx kafka-* nats neonctl nodetool pscale rabbitmqadmin rabbitmqctl rados rbd rpk turso
  borg dvc kopia restic
  adb avdmanager emulator dagster esptool esptool.py localstack mas mlflow prefect ray temporal tilt
  airflow circleci drush eas fastlane hf huggingface-cli jenkins-cli kaggle ldcli sentry-cli shopify stripe twilio wandb wp`;

const staysUnknown: Act = (target, call, words) => [
  unknown('program', call.program),
  /\b(env|secrets?|config) (get|list|show|export)\b/.test(target.text) && secret('show', target),
  mayRun(words),
];

export const otherClients = program(CLIENTS.trim(), {
  ...actsWithAnyOptions(staysUnknown),
  managesService: true,
  examples: {
    'argocd app list': [unknown('program', 'argocd')],
    'rabbitmqctl purge_queue a': [unknown('program', 'rabbitmqctl'), changeRemote('delete', 'purge_queue a')],
  },
});
