import {
  acts,
  actsWithAnyOptions,
  always,
  callService,
  changeRemote,
  changeSystem,
  changesSystem,
  does,
  harmless,
  install,
  network,
  program,
} from '../../spec/index.ts';
import { client, queries, remotely } from './remote.ts';

// Virtual machines, batch schedulers and model servers.

export const virsh = program('virsh', {
  ...client(
    [
      [
        'version|nodeinfo|list|dom(info|state|stats|blklist|iflist|ifaddr)|(net|pool|vol|snapshot)-(list|info)',
        queries,
      ],
    ],
    harmless('--all --details --inactive --name'),
  ),
  examples: {
    'virsh list --all': [callService('virsh')],
    'virsh destroy a': [callService('virsh'), changeRemote('delete', 'destroy a')],
  },
});

export const slurmReports = program('squeue sinfo sacct sstat sprio sshare', {
  ...actsWithAnyOptions(queries),
  examples: { 'squeue -u dev': [callService('squeue')] },
});

export const scontrol = program('scontrol', {
  ...client([['show|ping', queries]], {}),
  examples: { 'scontrol show job 7': [callService('scontrol')] },
});

export const slurmJobs = program('sbatch scancel', {
  ...actsWithAnyOptions(remotely('change')),
  examples: { 'scancel 7': [callService('scancel'), changeRemote('change', '7')] },
});

export const ollama = program('ollama', {
  subcommands: {
    'list ls ps show': always(network('loopback', 'read')),
    'pull run': does((models) => install('ollama', models.slice(0, 1))),
    'rm create cp': acts(changesSystem('packages')),
    'serve stop': acts(changesSystem('service')),
    push: acts(remotely('publish')),
  },
  examples: { 'ollama list': [network('loopback', 'read')], 'ollama rm a': [changeSystem('packages', 'a')] },
});
