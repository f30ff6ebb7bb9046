import {
  ANY,
  attachedText,
  hostClaim,
  inert,
  many,
  network,
  pathOrStdin,
  program,
  read,
  text,
  valued,
} from '../../spec/index.ts';

// A look-up hands its name to other machines, so it counts as a read from that name.

const RECORD_TYPE = /^(a|aaaa|any|caa|cname|dnskey|ds|in|mx|ns|ptr|soa|srv|txt)$/i;
const probed = valued((host) => hostClaim(host, 'read'));

export const lookUps = program('dig nslookup host drill whois', {
  options: {
    '-4 -6 -a -v -r -T': inert,
    '-t -c -p -W': text,
    '-type=* -query=* -timeout=*': attachedText,
    '-x -q -h': probed,
    '-f': valued((file) => [read(file), network('*', 'read')]),
  },
  operands: { words: many() },
  effects: ({ words }) => {
    const names = words.filter(({ text }) => !text.startsWith('+') && !RECORD_TYPE.test(text));
    return names.length === 0
      ? network('*', 'read')
      : names.map(({ text }) => hostClaim(text.replace(/^@/, ''), 'read'));
  },
  examples: { 'dig +short @192.0.2.1 example.com MX': [network('192.0.2.1', 'read'), network('example.com', 'read')] },
});

export const ping = program('ping ping6', {
  options: { '-4 -6 -a -D -n -o -q -v -O': inert, '-c -i -I -s -t -w -W -M': text },
  operands: { hosts: many(probed) },
  examples: { 'ping -c 1 localhost': [network('loopback', 'read')] },
});

export const traceroute = program('traceroute traceroute6 tracepath mtr', {
  options: { '-4 -6 -n -I -T -r --report -b': inert, '-m -q -p -c': text },
  operands: { hosts: many(probed) },
  examples: { 'traceroute -n example.com': [network('example.com', 'read')] },
});

export const sshKeyscan = program('ssh-keyscan', {
  options: { '-4 -6 -H -v': inert, '-t -p -T': text },
  operands: { hosts: many(probed) },
  examples: { 'ssh-keyscan -t ed25519 example.com': [network('example.com', 'read')] },
});

export const nmap = program('nmap', {
  syntax: 'words',
  options: {
    '-sT -sS -sU -sV -sn -sP -sL -Pn -n -F -O -v -vv -6 --open --reason -T0 -T1 -T2 -T3 -T4 -T5': inert,
    '-p --top-ports --host-timeout --max-retries': text,
    '-p*': attachedText,
    '-oN -oX -oG': pathOrStdin('write'),
    '-iL': valued((file) => [read(file), network('*', 'read')]),
  },
  // A range reaches more than the address that it starts with.
  operands: { targets: many(valued((target) => hostClaim(target.text.includes('/') ? ANY : target, 'read'))) },
  examples: {
    'nmap -p80,443 localhost': [network('loopback', 'read')],
    'nmap -sn 127.0.0.1/1': [network('*', 'read')],
  },
});
