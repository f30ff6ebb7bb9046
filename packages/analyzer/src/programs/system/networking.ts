import {
  actsWithAnyOptions,
  changeSystem,
  changesSystem,
  exec,
  harmless,
  means,
  pathOrStdin,
  privilege,
  program,
  reports,
  secret,
  targetOf,
  valued,
  WORDS,
} from '../../spec/index.ts';
import { looksWhen, namesOf, type Reports, reportsOrActs } from './reporting-lines.ts';

export const ss = program('ss', {
  options: {
    ...harmless(
      `-0 -4 -6 -a -d -e -H -i -l -m -M -n -o -O -p -r -s -S -t -T -u -w -x -Z --all --extended --info --ipv4 --ipv6
      --listening --memory --no-header --numeric --oneline --options --processes --raw --summary --tcp --udp --unix --resolve --cgroup`,
      '-A -f --family --query',
    ),
    '-D --diag': pathOrStdin('write'),
    '-K --kill': means(changeSystem('settings', 'open connections')),
  },
  operands: WORDS,
  examples: { 'ss -tlnp': [], 'ss -K dst 10.0.0.1': [changeSystem('settings', 'open connections')] },
});

export const ip = program('ip', {
  syntax: 'words',
  options: {
    ...harmless(
      '-4 -6 -br -brief -c -color -d -details -h -human -j -json -o -oneline -p -pretty -s -stats -statistics -V',
      '-f -family -n -netns',
    ),
    '-b -batch': valued((file) => changeSystem('settings', file)),
  },
  operands: WORDS,
  effects: ({ words }, call) => {
    const [object, verb] = words.map((word) => word.text);
    if (/^(netns|vrf)$/.test(object ?? '') && verb?.startsWith('e')) return [privilege('ip'), exec(words.slice(3))];
    // `s` is short for `set` after `link`, and for `show` elsewhere.
    const shows = /^(show|sh|list|ls|l|get|help)$/.test(verb ?? 'show') || (verb === 's' && /^[ar]/.test(object ?? ''));
    return !shows && changeSystem('settings', targetOf(words, call));
  },
  examples: {
    'ip -br a': [],
    'ip route get 1.1.1.1': [],
    'ip l s eth0 down': [changeSystem('settings', 'l s eth0 down')],
  },
});

export const interfaces = program('ifconfig iwconfig ethtool', {
  ...looksWhen(/^(?!up$|down$)\S+$/, harmless('-a -i -k -l -S -u -v')),
  examples: {
    'ifconfig en0': [],
    'ifconfig -a down': [changeSystem('settings', 'down')],
    'ifconfig en0 down': [changeSystem('settings', 'en0 down')],
  },
});

export const route = program('route', {
  ...looksWhen(/^get \S+$/, { ...harmless('-4 -6 -e -n -v'), '-f': means(changeSystem('settings', 'every route')) }),
  examples: { 'route -n': [], 'route del default': [changeSystem('settings', 'del default')] },
});

export const arp = program('arp', {
  ...reports({ ...harmless('-a -e -n -v', '-i'), '-d -f -s': means(changeSystem('settings', 'the ARP table')) }),
  examples: { 'arp -an': [] },
});

export const nmcli = program('nmcli', {
  ...looksWhen(/^[a-z]+( (status|show( .*)?|wifi( list)?))?$/, {
    ...harmless('-p -t --active --pretty --terse', '-f -g --fields --get-values'),
    '-s --show-secrets': means(secret('show', 'network passwords')),
  }),
  examples: { 'nmcli device status': [], 'nmcli networking off': [changeSystem('settings', 'networking off')] },
});

export const links = program('ifup ifdown dhclient wg-quick iptables-restore ip6tables-restore', {
  ...actsWithAnyOptions(changesSystem('settings')),
  examples: { 'ifdown eth0': [changeSystem('settings', 'eth0')] },
});

const TRAFFIC_TOOLS: Reports = {
  brctl: /^show( [\w.-]+)?$/,
  bridge: /^(link|fdb|vlan)( show( [\w.-]+)*)?$/,
  conntrack: /^-[CLS]$/,
  ipset: /^(list|-L)( \w[\w.-]*)?$/,
  tc: /^(-[dsj] )*(qdisc|class|filter)( (show|ls|list)( [\w.:-]+)*)?$/,
  // The other ways to show an interface include its private key.
  wg: /^(show( [\w.-]+)?)?$/,
};

export const trafficTools = program(namesOf(TRAFFIC_TOOLS), {
  ...reportsOrActs(TRAFFIC_TOOLS, (target) =>
    target.text.startsWith('show') ? secret('show', target) : changeSystem('settings', target),
  ),
  examples: { 'tc -s qdisc show dev eth0': [], 'wg showconf wg0': [secret('show', 'showconf wg0')] },
});
