import {
  acts,
  actsUnless,
  actsWithAnyOptions,
  changeSystem,
  changesSystem,
  harmless,
  hasUnknown,
  means,
  prints,
  program,
  TOKEN,
  WORDS,
} from '../../spec/index.ts';
import { namesOf, type Reports, reportsOrActs } from './reporting-lines.ts';

export const sysctl = program('sysctl', {
  options: {
    ...harmless('-a -A -b -d -e -h -i -n -N -q -w -x --all --ignore --names --quiet --values --write', '-r --pattern'),
    '-f -p --load --system': means(changeSystem('settings', 'kernel parameters')),
  },
  operands: WORDS,
  effects: ({ words }) =>
    words.map((word) => {
      if (word.text.includes('=') || hasUnknown(word.text)) return changeSystem('settings', word);
      return /^hw\.\w*(cpu|memsize)$/.test(word.text) && prints(`${TOKEN}\n`);
    }),
  examples: { 'sysctl -n hw.ncpu': [], 'sysctl -w vm.swappiness=1': [changeSystem('settings', 'vm.swappiness=1')] },
});

export const settingsControls = program('hostnamectl timedatectl localectl loginctl resolvectl networkctl', {
  ...acts(
    (target, _, [verb]) =>
      verb &&
      !/^(hostname|chassis|dns|domain)$/.test(target.text) &&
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
  update-ca-certificates update-ca-trust locale-gen dpkg-reconfigure ntpdate aa-disable aa-teardown ipcrm setcap semanage`,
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

const SECURITY_TOOLS: Reports = { auditctl: /^-[ls]$/, mkcert: /^-CAROOT$/ };

export const securityTools = program(namesOf(SECURITY_TOOLS), {
  ...reportsOrActs(SECURITY_TOOLS, changesSystem('settings')),
  examples: { 'auditctl -l': [], 'auditctl -D': [changeSystem('settings', 'auditctl')] },
});
