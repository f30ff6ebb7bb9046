import {
  acts,
  actsWithAnyOptions,
  always,
  callService,
  changeSystem,
  changesSystem,
  harmless,
  hasUnknown,
  nothing,
  ONLY_LOOKS,
  path,
  program,
  reports,
  secret,
  subcommand,
  values,
  WORDS,
  withOperands,
} from '../../spec/index.ts';

const changesService = actsWithAnyOptions(changesSystem('service'));
const SERVICE_ENVIRONMENT = secret('show', "a service's environment");
const SHOWS_ENVIRONMENT = actsWithAnyOptions((_, call) => secret('show', `the environment in ${call.program}`));

const PROPERTIES = { '-p -P --property': values('properties') };

export const systemctl = program('systemctl', {
  sharedOptions: {
    ...PROPERTIES,
    ...harmless(
      `-a -l -q -r --after --all --before --failed --full --no-ask-password --no-block --no-legend --no-pager --now --plain
    --quiet --recursive --reverse --system --user --value --with-dependencies --show-types`,
      '-n -o -t --lines --output --state --type --legend --timestamp',
    ),
  },
  subcommands: {
    [`status cat help get-default is-active is-enabled is-failed is-system-running list-automounts list-dependencies
      list-jobs list-machines list-paths list-sockets list-timers list-unit-files list-units`]: reports(),
    show: subcommand({
      options: PROPERTIES,
      operands: WORDS,
      effects: ({ properties }) =>
        (properties.length === 0 ||
          properties.some(({ text }) => /Environment(?!Files)|^$/.test(text) || hasUnknown(text))) &&
        SERVICE_ENVIRONMENT,
    }),
    'show-environment': SHOWS_ENVIRONMENT,
    'poweroff reboot soft-reboot halt kexec suspend hibernate hybrid-sleep suspend-then-hibernate rescue emergency':
      actsWithAnyOptions(changesSystem('power')),
  },
  ...acts(withOperands(changesSystem('service'))),
  examples: {
    'systemctl --user status app': [],
    'systemctl show app': [SERVICE_ENVIRONMENT],
    'systemctl show app -p MainPID': [],
    'systemctl restart nginx': [changeSystem('service', 'restart nginx')],
    'systemctl stop shellgate': [changeSystem('gate', 'stop shellgate')],
    'systemctl reboot': [changeSystem('power', 'systemctl reboot')],
  },
});

export const systemdAnalyze = program('systemd-analyze', {
  sharedOptions: harmless('--no-pager --system --user'),
  effects: nothing,
  subcommands: { 'time blame critical-chain security verify calendar timespan timestamp unit-paths': reports() },
  examples: { 'systemd-analyze blame': [] },
});

export const coredumpctl = program('coredumpctl', {
  sharedOptions: harmless('-1 -q -r --no-legend --no-pager', '-n -S -U --since --until'),
  effects: nothing,
  subcommands: { 'list info': reports(), 'dump debug gdb': always(secret('show', "a process's memory")) },
  examples: { 'coredumpctl list': [] },
});

export const service = program('service rc-service invoke-rc.d', {
  ...acts(
    (target, call, words) =>
      words.length > 0 &&
      !(words.length === 2 && /^[\w@.-]+ (status|configtest)$/.test(target.text)) &&
      changesSystem('service')(target, call, words),
    harmless('--status-all'),
  ),
  examples: { 'service ssh status': [], 'service ssh stop': [changeSystem('service', 'ssh stop')] },
});

export const bootServices = program('update-rc.d rc-update chkconfig a2enmod a2dismod a2ensite a2dissite', {
  ...changesService,
  examples: { 'a2dissite shop': [changeSystem('service', 'shop')] },
});

export const supervisorctl = program('supervisorctl', {
  sharedOptions: { '-c --configuration': path('use') },
  subcommands: { 'status avail pid version help tail maintail': reports(harmless('-f -NUM')) },
  ...acts(changesSystem('service')),
  examples: { 'supervisorctl status': [], 'supervisorctl stop all': [changeSystem('service', 'stop all')] },
});

export const pm2 = program('pm2', {
  subcommands: {
    'list ls l ps status id pid ping': acts(() => callService('pm2'), harmless('-m')),
    'logs log': acts(() => callService('pm2'), harmless('--err --json --nostream --out --raw --timestamp', '--lines')),
    'env jlist prettylist show describe desc info': SHOWS_ENVIRONMENT,
  },
  ...acts(withOperands(changesSystem('service')), harmless('-v')),
  examples: {
    'pm2 logs api --nostream': [callService('pm2')],
    'pm2 delete all': [changeSystem('service', 'delete all')],
  },
});

export const launchctl = program('launchctl', {
  subcommands: {
    'list print-disabled blame version help managername manageruid managerpid error': ONLY_LOOKS,
    'print getenv export dumpstate procinfo': SHOWS_ENVIRONMENT,
    reboot: actsWithAnyOptions(changesSystem('power')),
  },
  ...acts(withOperands(changesSystem('service')), harmless('-k -w')),
  examples: { 'launchctl list': [], 'launchctl unload a.plist': [changeSystem('service', 'unload a.plist')] },
});
