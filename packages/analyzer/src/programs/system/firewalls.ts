import {
  actsUnless,
  actsWithAnyOptions,
  changeSystem,
  harmless,
  means,
  path,
  program,
  valued,
} from '../../spec/index.ts';
import { looksWhen } from './reporting-lines.ts';

const FIREWALL = changeSystem('settings', 'the firewall');

export const iptables = program('iptables ip6tables iptables-legacy iptables-nft ebtables arptables', {
  ...actsUnless('-L -S -V --list --list-rules', () => FIREWALL, {
    ...harmless('-n -v -w -x --exact --line-numbers --numeric --verbose', '-t --table'),
    '-A -D -F -I -N -P -R -X -Z --append --delete --flush --insert --policy --zero': means(FIREWALL),
  }),
  examples: { 'iptables -nvL': [], 'iptables -F': [FIREWALL] },
});

export const iptablesSave = program('iptables-save ip6tables-save', {
  options: { ...harmless('-c', '-t'), '-f --file': path('write') },
  examples: { 'iptables-save': [] },
});

export const nft = program('nft', {
  ...looksWhen(/^list [\w -]+$/, { ...harmless('-a -j -n -s --handle --json'), '-f --file -i': means(FIREWALL) }),
  examples: { 'nft list ruleset': [], 'nft flush ruleset': [changeSystem('settings', 'flush ruleset')] },
});

export const ufw = program('ufw', {
  ...looksWhen(/^(status|show|version|app (list|info))\b/, harmless('--force')),
  examples: { 'ufw status verbose': [], 'ufw disable': [changeSystem('settings', 'disable')] },
});

export const firewallCmd = program('firewall-cmd', {
  ...actsWithAnyOptions((_, __, words) => {
    const isQuery = /^--(state$|permanent$|zone=|(get|list|query|info)-)/;
    return !words.every((word) => isQuery.test(word.text) && !word.splits) && FIREWALL;
  }),
  examples: { 'firewall-cmd --list-all': [], 'firewall-cmd --add-port=80/tcp': [FIREWALL] },
});

export const pfctl = program('pfctl', {
  options: { ...harmless('-v', '-a -s'), '-d -e -E': means(FIREWALL), '-f -F -k': valued(() => FIREWALL) },
  examples: { 'pfctl -sr': [], 'pfctl -d': [FIREWALL] },
});
