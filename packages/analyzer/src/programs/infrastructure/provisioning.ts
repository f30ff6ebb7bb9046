import {
  type Act,
  actsWithAnyOptions,
  callService,
  changeRemote,
  changesSystem,
  code,
  directory,
  flag,
  harmless,
  hasWord,
  means,
  program,
  runProject,
  secret,
  show,
  targetOf,
  values,
  WORDS,
} from '../../spec/index.ts';
import { loadsProject } from '../toolchains/shared/project.ts';
import { changesService, client, ownService, queries, remotely, showsSecrets, staysLocal } from './remote.ts';

const builds: Act = (_, call) => runProject(call.program);
/** The project's own code describes the change, with the tool's credentials. */
const previews: Act = (_, call) => [runProject(call.program), ownService(call)];

export const pulumi = program('pulumi', {
  ...client(
    [
      ['version|', staysLocal],
      ['config get|stack export|env (open|get)', showsSecrets],
      ['whoami|logs|(stack|config)$|stack (ls|output|history)|plugin ls', queries],
      ['preview|about', previews],
    ],
    {
      ...harmless('-a -f -j -y --all --diff --json --non-interactive --yes', '-s --stack'),
      '-C --cwd': directory,
      '--show-secrets': means(secret('show', "the stack's secrets")),
    },
  ),
  examples: {
    'pulumi stack ls': [callService('pulumi')],
    'pulumi up -y': [callService('pulumi'), changeRemote('deploy', 'up')],
  },
});

export const stacks = program('cdk cdktf sam serverless sls sst packer', {
  ...client(
    [
      ['version|doctor', staysLocal],
      [
        'synth|synthesize|ls|list|build$|package$|validate',
        (target, call, words) =>
          (call.program === 'packer' && words[0]?.text === 'build' ? changesService : builds)(target, call, words),
      ],
      ['diff|info|logs|print|dev|local|offline|invoke local', previews],
    ],
    harmless('-q --all --force --quiet --verbose', '-c -r -s --context --profile --region --require-approval --stage'),
  ),
  // Serverless and SST load the project's settings, which are code, and its plug-ins.
  startup: (call) => /^(serverless|sls|sst)$/.test(call.program) && runProject(call.name),
  examples: {
    'cdk synth': [runProject('cdk')],
    'cdk destroy': [callService('aws'), changeRemote('delete', 'destroy')],
  },
});

const ANSIBLE_OPTIONS = harmless(
  '-b -D -K -v --become --diff --verbose',
  '-e -f -i -l -t -u --extra-vars --forks --inventory --limit --skip-tags --tags --user',
);

export const ansible = program('ansible', {
  options: {
    ...ANSIBLE_OPTIONS,
    '-m --module-name': values('modules'),
    '-a --args': values('lines'),
    '--list-hosts': flag('lists'),
  },
  operands: WORDS,
  effects: ({ words, modules, lines, lists }, call) => {
    const [hosts, module] = [targetOf(words, call), modules.at(-1)?.text ?? 'command'];
    if (lists) return runProject('ansible');
    if (module === 'ping') return previews(hosts, call, words);
    const runsLines = /(^|\.)(command|shell|raw)$/.test(module);
    return [
      remotely('change')(hosts, call, words),
      runsLines && lines.map((line) => code('sh', line, { on: show(hosts) })),
    ];
  },
  examples: { 'ansible web -m apt -a name=jq': [callService('ansible'), changeRemote('change', 'web')] },
});

export const playbook = program('ansible-playbook ansible-pull', {
  options: {
    ...ANSIBLE_OPTIONS,
    '--list-hosts --list-tags --list-tasks --syntax-check': flag('lists'),
    '-C --check': flag('checks'),
  },
  operands: WORDS,
  effects: ({ words, lists, checks }, call) => {
    const act = lists ? builds : checks ? previews : remotely('deploy');
    return (call.program === 'ansible-pull' ? changesSystem('settings') : act)(targetOf(words, call), call, words);
  },
  examples: { 'ansible-playbook a.yml --syntax-check': [runProject('ansible-playbook')] },
});

export const ansibleVault = program('ansible-vault', {
  ...actsWithAnyOptions((target, _, words) => secret(hasWord(words, /^(view|decrypt)$/) ? 'show' : 'change', target)),
  examples: { 'ansible-vault view a.yml': [secret('show', 'view a.yml')] },
});

export const vagrant = program('vagrant', {
  ...client(
    [
      ['version|global-status|(box|plugin) list|', staysLocal],
      ['status|validate|port|ssh-config|snapshot list', builds],
    ],
    harmless('-f --force'),
  ),
  startup: loadsProject,
  examples: {
    'vagrant status': [runProject('vagrant')],
    'vagrant destroy -f': [runProject('vagrant'), callService('vagrant'), changeRemote('delete', 'destroy')],
  },
});
