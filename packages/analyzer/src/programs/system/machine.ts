import {
  acts,
  actsWithAnyOptions,
  changeSystem,
  exec,
  harmless,
  hasMarker,
  hostClaim,
  ONLY_LOOKS,
  prints,
  program,
  read,
  remove,
  secret,
  TOKEN,
  valued,
  WORDS,
} from '../../spec/index.ts';

export const reporters = program(
  `free df uptime lscpu lsblk lsmem lspci lsusb lsmod lsns lsipc lslocks lslogins findmnt mountpoint modinfo
  vmstat iostat mpstat w who users groups last lastb pinky locale lsb_release ipcs runlevel systemd-detect-virt
  systemd-cgls systemd-cgtop netstat sw_vers vm_stat system_profiler ioreg kextstat mdfind mdls hostinfo getcap fc-list fc-match numastat lsinitramfs`,
  { ...ONLY_LOOKS, examples: { 'df -h /': [], 'free -m': [], 'netstat -tlnp': [] } },
);

export const mailq = program('mailq', { options: harmless('-v'), examples: { mailq: [] } });

export const lpstat = program('lpstat', {
  options: {
    ...harmless('-a -c -d -e -l -o -p -r -R -s -t -u -v', '-W'),
    '-h': valued((host) => hostClaim(host, 'read')),
  },
  operands: WORDS,
  examples: { 'lpstat -p -d': [] },
});

export const identifiers = program('whoami logname nproc hostid', {
  ...actsWithAnyOptions(() => prints(`${TOKEN}\n`)),
  examples: { 'cat "a-$(whoami)"': [read(`a-${TOKEN}`)] },
});

export const describers = program('id uname getconf', {
  ...actsWithAnyOptions((_, call, words) => {
    const line = [call.program, ...words.map((word) => word.text)].join(' ');
    const isOneValue =
      /^(id( -[nr])? -[nr]?[ug][nr]?( \w+)?|uname( -[mnprs])?|getconf (_NPROC\w+|PAGE_?SIZE|LONG_BIT))$/;
    return isOneValue.test(line) && prints(`${TOKEN}\n`);
  }),
  examples: { 'uname -a': [], 'cat "a-$(id -u)"': [read(`a-${TOKEN}`)] },
});

export const arch = program('arch', {
  syntax: 'posix',
  options: harmless('-arm64 -arm64e -x86_64 -i386 -32 -64', '-arch'),
  operands: WORDS,
  effects: ({ words }) => (words.length > 0 ? exec(words) : prints(`${TOKEN}\n`)),
  examples: { arch: [], 'arch -x86_64 rm a': [remove('a')] },
});

export const hostname = program('hostname domainname', {
  options: {
    ...harmless('-a -A -d -f -i -I -s -y --all-fqdns --all-ip-addresses --domain --fqdn --ip-address --long --short'),
    '-F --file': valued((file) => changeSystem('settings', file)),
  },
  operands: WORDS,
  effects: ({ words: [name] }) => (name ? changeSystem('settings', name) : prints(`${TOKEN}\n`)),
  examples: { 'hostname -I': [], 'hostname web': [changeSystem('settings', 'web')] },
});

export const getent = program('getent', {
  ...acts((_, __, [database, ...keys]) => {
    if (!database) return undefined;
    if (hasMarker(database.text) || /shadow/.test(database.text)) return secret('show', database);
    return /hosts/.test(database.text) && keys.map((key) => hostClaim(key, 'read'));
  }),
  examples: { 'getent passwd dev': [], 'getent shadow': [secret('show', 'shadow')] },
});
