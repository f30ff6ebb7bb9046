import {
  changeRemote,
  flag,
  inert,
  inspect,
  many,
  path,
  program,
  secret,
  show,
  text,
  toWord,
  use,
  valued,
  values,
  write,
} from '../../spec/index.ts';
import { CONNECTION_OPTIONS, withKeys } from './ssh.ts';

export const sshKeygen = program('ssh-keygen', {
  options: {
    '-q -v -o': inert,
    '-t -b -C -N -P -a -E -m': text,
    '-l -L -B': flag('describes'),
    '-y -e': flag('derives'),
    '-F': values('sought'),
    '-R': values('forgotten'),
    '-f': values('files'),
    '-p -c': flag('rewrites'),
  },
  effects: ({ describes, derives, sought, forgotten, files, rewrites }, { context }) => {
    const usual = sought.length + forgotten.length > 0 ? 'known_hosts' : 'id_ed25519';
    const file = files.at(-1) ?? toWord(`${context.home}/.ssh/${usual}`);
    if (forgotten.length > 0) return write(file);
    if (rewrites) return [secret('change', file), write(file)];
    if (describes || sought.length > 0) return inspect(file);
    return derives ? use(file) : [write(file), write(`${file.text}.pub`)];
  },
  examples: {
    'ssh-keygen -lf ~/.ssh/id_rsa': [inspect('/home/dev/.ssh/id_rsa')],
    'ssh-keygen -R web': [write('/home/dev/.ssh/known_hosts')],
    'ssh-keygen -t ed25519 -f /tmp/k': [write('/tmp/k'), write('/tmp/k.pub')],
  },
});

export const sshAdd = program('ssh-add', {
  options: { '-q -v -c -K --apple-use-keychain -d -D -x -X': flag('changes'), '-t -E': text, '-l -L': flag('lists') },
  operands: { keys: many(path('use')) },
  effects: ({ lists, changes }) => (lists && !changes ? withKeys : secret('change', "ssh's agent")),
  examples: { 'ssh-add -l': [withKeys], 'ssh-add -D': [secret('change', "ssh's agent")] },
});

export const sshCopyId = program('ssh-copy-id', {
  options: { ...CONNECTION_OPTIONS, '-f': inert, '-p': text },
  operands: { hosts: many(valued((host) => [changeRemote('change', `who may log in to ${show(host)}`), withKeys])) },
  examples: { 'ssh-copy-id web': [changeRemote('change', 'who may log in to web'), withKeys] },
});
