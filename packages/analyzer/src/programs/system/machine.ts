import {
  ANY,
  acts,
  actsUnless,
  actsWithAnyOptions,
  attachedText,
  changeData,
  changeSystem,
  changesSystem,
  exec,
  harmless,
  hasMarker,
  hostClaim,
  many,
  means,
  ONLY_LOOKS,
  path,
  prints,
  program,
  read,
  remove,
  secret,
  TOKEN,
  unknown,
  valued,
  WORDS,
} from '../../spec/index.ts';

export const reporters = program(
  `free df uptime lscpu lsblk lsmem lspci lsusb lsmod lsns lsipc lslocks lslogins findmnt mountpoint modinfo
  vmstat iostat mpstat w who users groups last lastb pinky locale lsb_release ipcs runlevel systemd-detect-virt
  systemd-cgls systemd-cgtop netstat sw_vers vm_stat system_profiler ioreg kextstat mdfind mdls hostinfo`,
  { ...ONLY_LOOKS, examples: { 'df -h /': [], 'free -m': [], 'netstat -tlnp': [] } },
);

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

export const dmesg = program('dmesg', {
  options: {
    ...harmless(
      '-d -e -H -k -P -r -t -T -u -w -W -x --ctime --decode --follow --human --kernel --nopager --notime --raw --reltime',
      '-f -l --facility --level --since --until --time-format',
    ),
    '-L --color': attachedText,
    '-c -C -D -E --clear --read-clear --console-off --console-on': means(changeSystem('settings', 'the kernel log')),
    '-n --console-level': valued(() => changeSystem('settings', 'the kernel log')),
  },
  examples: { 'dmesg -T': [], 'dmesg -C': [changeSystem('settings', 'the kernel log')] },
});

export const journalctl = program('journalctl', {
  options: {
    ...harmless(
      `-a -e -f -k -l -m -q -r -x -NUM --all --catalog --disk-usage --dmesg --follow --full --list-boots --merge
      --no-full --no-hostname --no-pager --no-tail --pager-end --quiet --reverse --system --user --utc --verify`,
      `-F -g -o -p -S -t -u -U --after-cursor --cursor --facility --field --grep --identifier --output --output-fields
      --priority --since --unit --until --user-unit`,
    ),
    '-b -n --boot --lines --case-sensitive': attachedText,
    '-D --directory --file': path('read'),
    '--rotate --flush --setup-keys --relinquish-var': means(changeSystem('settings', 'the journal')),
    '--vacuum-size --vacuum-time --vacuum-files': valued(() => changeData('drop', 'the journal')),
  },
  operands: WORDS,
  examples: {
    'journalctl -u nginx -n 50 -b -1': [],
    'journalctl --vacuum-time=1s': [changeData('drop', 'the journal')],
  },
});

export const sysctl = program('sysctl', {
  options: {
    ...harmless('-a -A -b -d -e -h -i -n -N -q -w -x --all --ignore --names --quiet --values --write', '-r --pattern'),
    '-f -p --load --system': means(changeSystem('settings', 'kernel parameters')),
  },
  operands: WORDS,
  effects: ({ words }) =>
    words.map((word) => {
      if (word.text.includes('=') || word.text.includes(ANY)) return changeSystem('settings', word);
      return /^hw\.\w*(cpu|memsize)$/.test(word.text) && prints(`${TOKEN}\n`);
    }),
  examples: { 'sysctl -n hw.ncpu': [], 'sysctl -w vm.swappiness=1': [changeSystem('settings', 'vm.swappiness=1')] },
});

export const nvidiaSmi = program('nvidia-smi', {
  syntax: 'words',
  options: {
    ...harmless(
      '-L -m -q -u -x --list-gpus --query --xml-format',
      '-d -i -lms --display --format --id --query-compute-apps --query-gpu',
    ),
    '-l --loop': attachedText,
    '-f --filename': path('write'),
    '-r -rac -rgc --gpu-reset': means(changeSystem('settings', 'the GPU')),
    '-ac -c -e -lgc -mig -pl -pm --compute-mode --persistence-mode --power-limit': valued(() =>
      changeSystem('settings', 'the GPU'),
    ),
  },
  operands: { words: many(valued((word) => !/^(\d+|topo|dmon|pmon)$/.test(word.text) && unknown('subcommand', word))) },
  examples: {
    'nvidia-smi --query-gpu=name --format=csv': [],
    'nvidia-smi -pl 200': [changeSystem('settings', 'the GPU')],
  },
});

export const settingsControls = program('hostnamectl timedatectl localectl loginctl resolvectl networkctl', {
  ...acts(
    (target, _, [verb]) =>
      verb &&
      !/^(status|statistics|(show|list)(-[a-z0-9-]+)?|\w+-status)$/.test(verb.text) &&
      changeSystem('settings', target),
    harmless('-a -l --all --full --no-legend --no-pager --pretty --static --transient --value', '-p --property --json'),
  ),
  examples: { timedatectl: [], 'timedatectl set-timezone UTC': [changeSystem('settings', 'set-timezone UTC')] },
});

export const kernelModules = program('modprobe', {
  ...actsUnless(
    '-c -n -D --dry-run --show-depends --showconfig',
    changesSystem('settings'),
    harmless('-a -q -r -v --remove'),
  ),
  examples: { 'modprobe -r kvm': [changeSystem('settings', 'kvm')], 'modprobe -n kvm': [] },
});

export const settingsChangers = program(
  `insmod rmmod depmod setenforce setsebool update-grub grub-install grub2-install update-initramfs mkinitcpio dracut
  update-ca-certificates update-ca-trust locale-gen dpkg-reconfigure ntpdate aa-disable aa-teardown ipcrm`,
  { ...actsWithAnyOptions(changesSystem('settings')), examples: { 'setenforce 0': [changeSystem('settings', '0')] } },
);

export const securityStatus = program('getenforce sestatus aa-status', {
  options: harmless('-b -v'),
  examples: { getenforce: [] },
});

export const ldconfig = program('ldconfig', {
  ...actsUnless('-p --print-cache', changesSystem('settings'), harmless('-v')),
  examples: {
    'ldconfig -p': [],
  },
});

export const alternatives = program('update-alternatives alternatives', {
  ...actsUnless('--display --get-selections --list --query', changesSystem('settings')),
  examples: { 'update-alternatives --list java': [] },
});

export const power = program('shutdown reboot halt poweroff init telinit kexec rtcwake pm-suspend pm-hibernate', {
  ...actsWithAnyOptions(changesSystem('power')),
  examples: { 'shutdown -h now': [changeSystem('power', 'now')], reboot: [changeSystem('power', 'reboot')] },
});
