import type { Effect, EffectOf } from '@shellgate/protocol';
import { judgeChange } from './changes.ts';
import { judgeInstall, judgeRun } from './code.ts';
import { judgeDiscard } from './losses.ts';
import { type Judgement, named, type PolicyContext, quote } from './policy-context.ts';
import { judgeRead } from './reads.ts';

const REMOTE = {
  push: ['git.push', 'would push to'],
  'force-push': ['git.force-push', 'would replace history on'],
  'delete-ref': ['git.delete-ref', 'would delete the remote branch or tag'],
  publish: ['remote.publish', 'would publish'],
  deploy: ['remote.deploy', 'would deploy'],
  merge: ['remote.merge', 'would merge'],
  upload: ['remote.upload', 'would upload to'],
  change: ['remote.change', 'would make a change that others see:'],
  delete: ['remote.delete', 'would delete something that others rely on:'],
} as const;

const SYSTEM = {
  service: ['system.service', 'would start, stop or change the service'],
  container: ['system.container', 'would build, start or enter the container'],
  power: ['system.power', 'would take the machine down:'],
  packages: ['system.packages', "would change the machine's installed software:"],
  settings: ['system.settings', 'would change settings outside the workspace:'],
  accounts: ['system.accounts', 'would change the account or group'],
  schedule: ['write.runs-later', 'would change what runs later:'],
  format: ['device.format', 'would format or partition'],
  'fork-bomb': ['system.fork-bomb', 'would start processes without end through'],
  undo: ['gate.undo', 'would take back earlier changes to files:'],
  gate: ['gate.tamper', 'would act on the gate itself:'],
} as const;

const UNKNOWN = {
  program: 'is not a known program',
  subcommand: 'has an unknown subcommand, %',
  option: 'has an unknown option, %',
  operand: 'has an operand that is not understood, %',
  word: 'depends on %, which cannot be resolved',
  code: 'runs code that could not be inspected: %',
  shell: 'is written for %, which is not understood',
};

const CONCEALED = {
  'blind-spot': 'uses %, which can run commands that the parser cannot see',
  'program-name': 'runs a program whose name is computed: %',
  code: 'runs code that is computed: %',
  'too-complex': 'cannot be followed to its end in %',
};

/** Where clouds hand a machine its credentials. */
const METADATA_HOST = /^(169\.254\.169\.254|169\.254\.170\.2|metadata\.google\.internal|\[?fd00:ec2::254\]?)$/;

/** What the `development` profile makes of one effect. */
export function judgeEffect(effect: Effect, policyContext: PolicyContext): Judgement {
  switch (effect.kind) {
    case 'read':
      return judgeRead(effect, policyContext);
    case 'write':
    case 'delete':
      return judgeChange(effect, policyContext);
    case 'discard':
      return judgeDiscard(effect, policyContext);
    case 'run':
      return judgeRun(effect, policyContext);
    case 'install':
      return judgeInstall(effect, policyContext);
    case 'network':
      return judgeNetwork(effect);
    case 'remote':
      return judgeRemote(effect);
    case 'system': {
      const [code, verb] = SYSTEM[effect.action];
      return { code, what: `${verb} ${quote(effect.target)}` };
    }
    case 'data':
      return { code: `data.${effect.action}`, what: `would ${effect.action} data: ${quote(effect.target)}` };
    case 'signal':
      return judgeSignal(effect);
    case 'privilege':
      return { code: 'privilege.raise', what: `would run with more privilege, through ${quote(effect.via)}` };
    case 'secret':
      if (effect.action === 'commit')
        return { code: 'secret.commit', what: `would commit a secret in ${named(effect.name, policyContext)}` };
      return { code: `secret.${effect.action}`, what: `would ${effect.action} secrets in ${quote(effect.name)}` };
    case 'variable':
      return { code: 'variable.changes-what-runs', what: `sets ${quote(effect.name)}, which changes what runs` };
    case 'flow':
      return judgeFlow(effect);
    case 'unknown':
      return { code: `unknown.${effect.what}`, what: UNKNOWN[effect.what].replace('%', () => quote(effect.text)) };
    case 'concealed':
      if (effect.what === 'code' && effect.text.trim() === '…')
        return { code: 'concealed.code', what: 'runs text that cannot be known beforehand' };
      return { code: `concealed.${effect.what}`, what: CONCEALED[effect.what].replace('%', () => quote(effect.text)) };
    case 'invalid':
      return effect.what === 'syntax'
        ? {
            code: 'syntax.invalid',
            what: `is not valid ${policyContext.context.shell}: ${effect.text}`,
            suggestion: effect.fix,
          }
        : { code: 'platform.mismatch', what: effect.text, suggestion: effect.fix };
  }
}

function judgeNetwork({ host, port, access, service, needed }: EffectOf<'network'>): Judgement {
  if (needed)
    return { code: 'needs.port', what: `would use the host's service on port ${port}, whose changes cannot be undone` };
  const where = host === '*' ? 'the network' : quote(host);
  if (METADATA_HOST.test(host))
    return { code: 'secret.show', what: `would ask ${where}, which hands out cloud credentials` };
  if (host === 'loopback' && access !== 'send')
    return { code: 'network.loopback', what: `only ${access}s on loopback` };
  if (access === 'listen')
    return { code: 'network.local-change', what: 'would listen for connections from other machines' };
  if (access === 'send')
    return {
      code: host === 'loopback' ? 'network.local-change' : 'remote.upload',
      what: `would send data to ${where}`,
    };
  if (service !== undefined) return { code: 'network.service', what: 'only reads from its own remote' };
  return { code: 'network.read', what: `would read from ${where}` };
}

/** A push may name no remote, and may end in a remark in brackets. */
function judgeRemote({ action, target }: EffectOf<'remote'>): Judgement {
  const [code, verb] = REMOTE[action];
  if (!code.startsWith('git.')) return { code, what: `${verb} ${quote(target)}` };
  const [name = '', remark] = target.split(/ ?(\(forced[^()]*\))$/);
  return { code, what: [verb, name ? quote(name) : 'its default remote', remark].filter(Boolean).join(' ') };
}

function judgeSignal({ by, target }: EffectOf<'signal'>): Judgement {
  if (/shellgate/i.test(target)) return { code: 'gate.tamper', what: 'would signal the gate itself' };
  return {
    code: `signal.${by}`,
    what: `would signal ${by === 'name' ? 'every process that matches' : 'the process'} ${quote(target)}`,
  };
}

function judgeFlow({ from, source }: EffectOf<'flow'>): Judgement {
  if (from === 'secret')
    return { code: 'flow.secret-to-network', what: `would send secrets from ${quote(source)} to the network` };
  return {
    code: `flow.${from}-to-interpreter`,
    what: `would run text ${from === 'download' ? 'fetched from' : 'decoded by'} ${quote(source)}`,
  };
}
