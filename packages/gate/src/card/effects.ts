import type { Effect, Target } from '@shellgate/protocol';
import { commitsInWords, destinationInWords } from '@shellgate/protocol/plain';

export interface EffectWords {
  readonly verb: string;
  /** Untrusted text. */
  readonly object: string;
}

const READS = { content: 'Reads', search: 'Searches', metadata: 'Lists', use: 'Uses' };
const WRITES = {
  content: 'Writes',
  create: 'Creates',
  mode: 'Changes permissions of',
  repository: 'Updates the repository',
  'git-config': 'Changes git settings of',
};
const DISCARDS = {
  edits: 'edits',
  untracked: 'untracked files',
  ignored: 'ignored files',
  commits: 'commits',
  stash: 'stashes',
  branch: 'a branch',
  history: 'history',
};
const NETWORK = { read: 'Fetches from', send: 'Sends to', listen: 'Listens on' };
const REMOTE = {
  push: 'Pushes to',
  'force-push': 'Force-pushes to',
  'delete-ref': 'Deletes the remote ref',
  publish: 'Publishes',
  deploy: 'Deploys',
  merge: 'Merges',
  upload: 'Uploads to',
  change: 'Changes remotely',
  delete: 'Deletes remotely',
};

/** An effect as a person reads it, on the page and in a terminal. */
export function effectInWords(effect: Effect): EffectWords {
  const [verb, named] = phrase(effect);
  const object = withDestination(named, effect);
  return { verb, object: effect.on ? `${object}, on ${effect.on}` : object };
}

function withDestination(object: string, effect: Effect): string {
  const { destination } = effect;
  if (!destination) return object;
  const where = destinationInWords(destination);
  if (effect.kind === 'network' && effect.host === '*') return where;
  if (effect.kind !== 'remote' || !/^(branch|tag)$/.test(destination.kind)) return `${object}, on ${where}`;
  if (destination.name === undefined) return object ? `${object}: ${where}` : where;
  const count = effect.commits?.count;
  const notes = [count !== undefined && commitsInWords(count), /\((forced[^()]*)\)$/.exec(object)?.[1]].filter(Boolean);
  return notes.length > 0 ? `${where} (${notes.join('; ')})` : where;
}

function phrase(effect: Effect): [verb: string, object: string] {
  switch (effect.kind) {
    case 'read':
      return [READS[effect.access], files(effect)];
    case 'write':
      return [WRITES[effect.change], files(effect)];
    case 'delete':
      return effect.movedTo ? ['Moves', `${files(effect)} to ${effect.movedTo}`] : ['Deletes', files(effect)];
    case 'discard':
      return [`Discards ${DISCARDS[effect.loses]} in`, effect.path];
    case 'run':
      return ['Runs unread code', `${effect.name}, from ${effect.path}`];
    case 'install':
      return ['Installs', `${effect.packages.join(', ') || "the project's dependencies"} with ${effect.manager}`];
    case 'network':
      return [
        NETWORK[effect.access],
        `${effect.host === '*' ? 'any host' : effect.host}${effect.port ? `:${effect.port}` : ''}`,
      ];
    case 'remote':
      return [REMOTE[effect.action], effect.target];
    case 'data':
      return [effect.action === 'drop' ? 'Drops data in' : 'Changes data in', effect.target];
    case 'signal':
      return [`Signals, by ${effect.by}`, effect.target];
    case 'privilege':
      return ['Gains privilege through', effect.via];
    case 'system':
      return [`Changes the machine (${effect.action})`, effect.target];
    case 'secret':
      return [effect.action === 'show' ? 'Shows the secret' : 'Changes the secret', effect.name];
    case 'variable':
      return ['Sets the variable', effect.name];
    case 'flow':
      return [`Passes ${effect.from} text to the ${effect.to}`, effect.source];
    case 'unknown':
      return [`Unknown ${effect.what}`, effect.text];
    case 'concealed':
      return ['Hides what runs', effect.text];
    case 'invalid':
      return ['Cannot run', effect.text];
  }
}

function files({ path, match, recursive, secret }: Target): string {
  const notes = [match === 'unknown' && 'not resolved', recursive && 'and all below it', secret && 'secret'];
  const said = notes.filter(Boolean).join('; ');
  return said ? `${path} (${said})` : path;
}
