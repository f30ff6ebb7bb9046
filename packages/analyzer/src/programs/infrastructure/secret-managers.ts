import {
  type Act,
  actsWithAnyOptions,
  callService,
  code,
  exec,
  harmless,
  hasWord,
  program,
  remove,
  secret,
  valued,
} from '../../spec/index.ts';
import { client, ownService, queries, showsSecrets, signsIn, staysLocal } from './remote.ts';

/** Runs the words after the first `skip` with the manager's secrets in their environment. */
function loadsInto(skip: number): Act {
  return (_, call, words) => [
    ownService(call),
    secret('show', `the vault of ${call.program}`),
    exec(words.slice(skip)),
  ];
}

export const vault = program('vault bao', {
  ...{
    ...client(
      [
        ['version|', staysLocal],
        ['login', signsIn],
        ['status|list|kv list|(audit|auth|policy|secrets) list|policy read', queries],
        ['read|unwrap|print|kv get|token (create|lookup)', showsSecrets],
      ],
      harmless('-detailed', '-field -format -mount -namespace'),
    ),
    syntax: 'words',
  },
  examples: {
    'vault status': [callService('vault')],
    'vault kv get -field=a kv/b': [callService('vault'), secret('show', 'kv get kv/b')],
  },
});

export const passwordManagers = program('op bw', {
  ...client(
    [
      ['signin|signout|login|logout|unlock', signsIn],
      ['whoami|status|(account|vault) list', queries],
      ['run', loadsInto(1)],
      ['read|inject|get|list|export|(item|document) (get|list)', showsSecrets],
    ],
    harmless('--reveal', '--account --env-file --fields --format --vault'),
  ),
  examples: { 'op read op://a/b/c': [callService('op'), secret('show', 'read op://a/b/c')] },
});

export const injectors = program('doppler infisical', {
  ...client(
    [
      ['login|logout', signsIn],
      ['me|(projects|configs|environments)$', queries],
      ['run', loadsInto(1)],
      ['export|configure|secrets$|secrets (get|download|substitute)', showsSecrets],
    ],
    {
      ...harmless('--json --no-file --plain --silent', '-c -p --config --env --format --project'),
      '--command': valued((line) => code('sh', line)),
    },
  ),
  examples: { 'doppler run -- rm a': [callService('doppler'), secret('show', 'the vault of doppler'), remove('a')] },
});

export const awsVault = program('aws-vault', {
  ...client(
    [
      ['list|ls', staysLocal],
      ['exec', loadsInto(2)],
      ['export|login', showsSecrets],
    ],
    {},
  ),
  examples: {
    'aws-vault list': [],
  },
});

export const sops = program('sops', {
  ...actsWithAnyOptions((target, _, words) => {
    const [verb, , line] = words;
    const decrypts = hasWord(words, /^(-d|--decrypt|decrypt|exec-env|exec-file)$/);
    return [secret(decrypts ? 'show' : 'change', target), verb?.text.startsWith('exec-') && line && code('sh', line)];
  }),
  examples: { 'sops -d a.yaml': [secret('show', 'a.yaml')] },
});

export const passwordStores = program('pass gopass secret-tool keyring', {
  ...actsWithAnyOptions((target, _, [verb]) => {
    const changesStore = /^(add|clear|cp|del|delete|edit|generate|git|init|insert|mv|remove|rm|set|store)$/;
    return secret(changesStore.test(verb?.text ?? '') ? 'change' : 'show', target);
  }),
  examples: { 'pass show mail': [secret('show', 'show mail')], 'pass rm mail': [secret('change', 'rm mail')] },
});
