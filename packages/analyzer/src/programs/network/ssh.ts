import {
  type Claims,
  callService,
  changeRemote,
  code,
  exec,
  flag,
  hasUnknown,
  hostClaim,
  hostOf,
  inert,
  joined,
  many,
  means,
  network,
  type Options,
  optional,
  path,
  program,
  read,
  remove,
  secret,
  secretText,
  show,
  TERMINAL,
  text,
  unknown,
  use,
  valued,
  type Word,
  withText,
} from '../../spec/index.ts';

/** Gives an approved connection the user's keys and agent. */
export const withKeys = callService('ssh');

const HARMLESS_SETTING =
  /^(StrictHostKeyChecking|Connect(Timeout|ionAttempts)|BatchMode|ServerAlive\w+|LogLevel|Identit(yFile|iesOnly)|User|Port|(Password|Pubkey)Authentication|PreferredAuthentications|Compression|RequestTTY|ExitOnForwardFailure|Control(Master|Persist)|TCPKeepAlive)\b|^UserKnownHostsFile[= ]\/dev\/null$/i;

function setting(word: Word): Claims {
  if (HARMLESS_SETTING.test(word.text)) return undefined;
  const [, name = '', value = ''] = /^\s*(\w*)[\s=]*(.*)/s.exec(word.text) ?? [];
  const around = /^remote/i.test(name) ? { on: 'the remote machine' } : {};
  return [unknown('option', `-o ${name}`), /command$/i.test(name) && code('sh', withText(word, value), around)];
}

export const CONNECTION_OPTIONS: Options = {
  '-4 -6 -C -q -v': inert,
  '-c': text,
  // The key is offered to ssh alone, as the default ones are.
  '-i': path('inspect'),
  '-o': valued(setting),
  '-F': valued((file) => !/^(none|\/dev\/null)$/.test(file.text) && [unknown('option', '-F'), use(file)]),
  '-J': valued((host) => hostClaim(host, 'read')),
};

const TAKES_VALUE = /^-[46AaCfGgKkMNnqsTtVvXxYy]*[BbcDEeFIiJLlmOoPpQRSWw]$/;

export const ssh = program('ssh autossh mosh', {
  syntax: 'posix',
  options: {
    ...CONNECTION_OPTIONS,
    '-a -f -k -n -T -t -x -X -Y -V': inert,
    '-p -l -m -e -b -Q': text,
    '-E': path('write'),
    '-A': means(secret('show', "the keys in ssh's agent")),
    '-L -D -W': valued(() => network('loopback', 'send')),
    '-R': valued((forward) => changeRemote('change', `a tunnel into this machine, ${show(forward)}`)),
    '-G': flag('printsSettings'),
    '-N': flag('runsNothing'),
  },
  operands: { destination: optional(), command: many() },
  effects: ({ destination, command, printsSettings, runsNothing }, call) => {
    if (destination && command[0]?.text.startsWith('-')) return withOptionsFirst(destination, command);
    if (!destination || printsSettings) return undefined;
    const { host } = hostOf(destination);
    // On this machine our own paths hold, the gate's among them.
    const isLocal = host === 'loopback';
    const around = isLocal ? { directory: call.context.home } : { on: show(destination) };
    const source = command.length > 0 ? joined(command) : call.stdin;
    const isFed =
      call.stdin !== TERMINAL && command.length > 0 && (call.stdin.file !== undefined || hasUnknown(call.stdin.text));
    return [
      hostClaim(destination, isLocal || isFed ? 'send' : 'read'),
      withKeys,
      !runsNothing && code('sh', source, around),
    ];
  },
  examples: {
    'ssh -G web': [],
    'ssh web true < a.db': [read('a.db'), network('web', 'send'), withKeys],
    'ssh -p 22 web rm /srv/a': [network('web', 'read'), withKeys, exec(['rm', '/srv/a'], { on: 'web' })],
    'ssh web -p 22 -t "rm /srv/a"': [network('web', 'read'), withKeys, exec(['rm', '/srv/a'], { on: 'web' })],
    'ssh -N -o "ProxyCommand rm a" web': [
      unknown('option', '-o ProxyCommand'),
      remove('a'),
      network('web', 'read'),
      withKeys,
    ],
  },
});

/** ssh goes on reading options after the destination. */
function withOptionsFirst(destination: Word, words: readonly Word[]): Claims {
  let end = 0;
  for (let word = words[0]; word?.text.startsWith('-') && word.text !== '--'; word = words[end]) {
    end += TAKES_VALUE.test(word.text) ? 2 : 1;
  }
  return exec(['ssh', ...words.slice(0, end), destination, ...words.slice(words[end]?.text === '--' ? end + 1 : end)]);
}

export const sshpass = program('sshpass', {
  syntax: 'posix',
  options: { '-e -v': inert, '-p': secretText, '-P -d': text, '-f': path('use') },
  operands: { command: many() },
  effects: ({ command }) => exec(command),
  examples: { 'sshpass -p x ssh -N web': [network('web', 'read'), withKeys] },
});
