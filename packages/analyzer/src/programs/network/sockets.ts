import {
  ANY,
  type Claims,
  changeRemote,
  code,
  flag,
  hostClaim,
  inert,
  many,
  network,
  one,
  optional,
  passes,
  path,
  program,
  read,
  show,
  text,
  toWord,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';

/** A shell that takes its commands from the other end. */
const remoteShell = (peer: string): Claims => code('sh', { text: ANY, taint: { download: peer } });

function connect(host: Word, port: Word | undefined, access: 'read' | 'send' | 'listen'): Claims {
  return hostClaim(
    /^\d+$/.test(port?.text ?? '') && !host.text.includes(':') ? `${host.text}:${port?.text}` : host,
    access,
  );
}

export const netcat = program('nc ncat netcat nc.traditional nc.openbsd', {
  options: {
    '-4 -6 -v --verbose -n --nodns -u --udp -k --keep-open -N -d -C --ssl --send-only --recv-only -h': inert,
    '-w --wait -q -i -G -p -s': text,
    '-o --output': path('write'),
    '-x --proxy': valued((proxy) => hostClaim(proxy, 'send')),
    '-z': flag('probes'),
    '-l --listen': flag('listens'),
    '-e --exec -c --sh-exec --lua-exec': values('programs'),
  },
  operands: { host: optional(), ports: many() },
  effects: ({ host, ports: [port], probes, listens, programs }, { stdin }) => [
    listens && stdin.file !== undefined && changeRemote('publish', stdin.file),
    listens
      ? connect(port && host ? host : toWord(ANY), port, 'listen')
      : host && connect(host, port, probes ? 'read' : 'send'),
    programs.length > 0 && remoteShell(host ? show(host) : 'the network'),
  ],
  examples: {
    'nc -zv localhost 5432': [network('loopback', 'read', 5432)],
    'nc example.com 80': [network('example.com', 'send', 80)],
    'nc -l 8080': [network('*', 'listen')],
    'nc -e /bin/sh example.com 80': [network('example.com', 'send', 80), remoteShell('example.com')],
  },
});

export const telnet = program('telnet', {
  options: { '-4 -6 -8 -E': inert, '-l -e': text },
  operands: { host: one(), port: optional() },
  effects: ({ host, port }) => connect(host, port, 'send'),
  examples: { 'telnet example.com 25': [network('example.com', 'send', 25)] },
});

const SOCKET = /^(tcp|udp|sctp|openssl|ssl|socks|proxy)/i;

export const socat = program('socat', {
  syntax: 'words',
  options: { '-d -dd -v -x -4 -6 -U': inert, '-t -T -b': text, '-u': flag('oneWay') },
  operands: { addresses: many() },
  effects: ({ addresses, oneWay }) => {
    const isNetworked = addresses.some(({ text }) => SOCKET.test(text));
    return addresses.map((address, index) => {
      const [, type = '', rest = ''] = /^(?:([\w-]+)(?::|(?=,)|$))?(.*)/s.exec(address.text) ?? [];
      const target = withText(address, rest.split(',', 1)[0] ?? '');
      if (/^(-|stdio|stdin|stdout)$/i.test(type)) return undefined;
      if (SOCKET.test(type))
        return /-(l|listen|recv\w*)$/i.test(type) ? network('*', 'listen') : hostClaim(target, 'send');
      if (/^(exec|system|shell)$/i.test(type))
        return isNetworked ? remoteShell('socat') : [unknown('operand', address), code('sh', target)];
      if (!/^(|file|open|gopen|create?)$/i.test(type)) return unknown('operand', address);
      return [(!oneWay || index === 0) && read(target), (!oneWay || index > 0) && write(target)];
    });
  },
  examples: {
    'socat -u FILE:a.txt TCP:example.com:80': [read('a.txt'), network('example.com', 'send', 80)],
    'socat TCP-LISTEN:80,fork EXEC:sh': [network('*', 'listen'), remoteShell('socat')],
  },
});

export const tunnels = program('ngrok cloudflared lt localtunnel bore', {
  operands: { words: many() },
  effects: ({ words: [first] }, call) => {
    if (first && /^(version|help)$/.test(first.text)) return undefined;
    return [changeRemote('publish', `this machine, through ${call.program}`), network('*', 'send')];
  },
  examples: { 'ngrok http 3000': [changeRemote('publish', 'this machine, through ngrok'), network('*', 'send')] },
});

export const fileSenders = program('croc wormhole ffsend', {
  operands: { words: many() },
  effects: ({ words }, call) => [passes(words), changeRemote('upload', `a peer, through ${call.program}`)],
  examples: { 'croc send a.db': [changeRemote('upload', 'a peer, through croc')] },
});

export const mail = program('mail mailx s-nail sendmail mutt neomutt msmtp swaks', {
  options: { '-t -v': inert, '-s --subject -c -b -r -f --to --from': text, '-a -A --attach': path('read') },
  operands: { receivers: many() },
  effects: ({ receivers }) => [changeRemote('upload', receivers[0] ?? 'the receivers of a mail'), network('*', 'send')],
  examples: {
    'mail -s hi -A a.txt b@example.com': [read('a.txt'), changeRemote('upload', 'b@example.com'), network('*', 'send')],
  },
});
