import {
  ANY,
  acts,
  actsUnless,
  actsWithAnyOptions,
  callService,
  changeSystem,
  changesSystem,
  code,
  flag,
  harmless,
  hasWord,
  inert,
  ONLY_LOOKS,
  optional,
  path,
  pathOrStdin,
  program,
  remove,
  reports,
  runProject,
  secret,
  text,
  valued,
  withOperands,
  write,
} from '../../spec/index.ts';

const changesService = actsWithAnyOptions(changesSystem('service'));
const SHOWS_ENVIRONMENT = actsWithAnyOptions((_, call) => secret('show', `the environment in ${call.program}`));

export const systemctl = program('systemctl', {
  sharedOptions: harmless(
    `-a -l -q -r --after --all --before --failed --full --no-ask-password --no-block --no-legend --no-pager --now --plain
    --quiet --recursive --reverse --system --user --value`,
    '-n -o -p -P -t --lines --output --property --state --type',
  ),
  subcommands: {
    [`status show cat help get-default is-active is-enabled is-failed is-system-running list-automounts list-dependencies
      list-jobs list-machines list-paths list-sockets list-timers list-unit-files list-units`]: reports(),
    'show-environment': SHOWS_ENVIRONMENT,
    'poweroff reboot soft-reboot halt kexec suspend hibernate hybrid-sleep suspend-then-hibernate rescue emergency':
      actsWithAnyOptions(changesSystem('power')),
  },
  ...acts(withOperands(changesSystem('service'))),
  examples: {
    'systemctl --user status app': [],
    'systemctl restart nginx': [changeSystem('service', 'restart nginx')],
    'systemctl stop shellgate': [changeSystem('gate', 'stop shellgate')],
    'systemctl reboot': [changeSystem('power', 'systemctl reboot')],
  },
});

export const service = program('service rc-service invoke-rc.d', {
  ...acts(
    (target, call, words) =>
      words.length > 0 &&
      !(words.length === 2 && /^[\w@.-]+ status$/.test(target.text)) &&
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
    'list ls l ps status show describe info id pid ping logs log': acts(
      () => callService('pm2'),
      harmless('-m --err --json --nostream --out --raw --timestamp', '--lines'),
    ),
    'env jlist prettylist': SHOWS_ENVIRONMENT,
  },
  ...acts(withOperands(changesSystem('service')), harmless('-v')),
  examples: {
    'pm2 logs api --nostream': [callService('pm2')],
    'pm2 delete all': [changeSystem('service', 'delete all')],
  },
});

export const launchctl = program('launchctl', {
  subcommands: {
    'list print print-disabled blame version help managername manageruid managerpid error': ONLY_LOOKS,
    'getenv export dumpstate procinfo': SHOWS_ENVIRONMENT,
    reboot: actsWithAnyOptions(changesSystem('power')),
  },
  ...acts(withOperands(changesSystem('service')), harmless('-k -w')),
  examples: { 'launchctl list': [], 'launchctl unload a.plist': [changeSystem('service', 'unload a.plist')] },
});

export const nginx = program('nginx', {
  ...actsUnless('-t -T -v -V -h', changesSystem('service'), {
    '-q': inert,
    // A settings file can load modules, even in a test.
    '-c': valued((file) => !/^\/etc\/nginx\/[\w/-]+\.conf$/.test(file.text) && runProject('nginx', file)),
    '-s': valued((action) => changeSystem('service', `nginx ${action.text}`)),
  }),
  examples: {
    'nginx -t': [],
    'nginx -s stop': [changeSystem('service', 'nginx'), changeSystem('service', 'nginx stop')],
  },
});

export const apache = program('apachectl apache2ctl httpd apache2', {
  ...actsWithAnyOptions((target, call, words) => {
    const onlyChecks = words.length === 1 && hasWord(words, /^(configtest|status|-[lMStvV])$/);
    return !onlyChecks && changesSystem('service')(target, call, words);
  }),
  examples: { 'apachectl configtest': [], 'apachectl stop': [changeSystem('service', 'stop')] },
});

export const crontab = program('crontab', {
  options: { '-u': text, '-i': inert, '-l': flag('lists'), '-e -r': flag('edits') },
  operands: { file: optional(pathOrStdin('read')) },
  effects: ({ lists, edits, file }) => (!lists || edits || file) && changeSystem('schedule', 'the crontab'),
  examples: { 'crontab -l': [], 'crontab -r': [changeSystem('schedule', 'the crontab')] },
});

export const at = program('at batch atrm', {
  ...actsWithAnyOptions((target, call, words) => {
    if (words.length === 1 && words[0]?.text === '-l') return undefined;
    return [changeSystem('schedule', target), !call.stdin.text.includes(ANY) && code('sh', call.stdin)];
  }),
  examples: { 'at -l': [], "echo 'rm a' | at now": [changeSystem('schedule', 'now'), remove('a')] },
});

export const atq = program('atq', { ...ONLY_LOOKS, examples: { atq: [] } });

export const accounts = program(
  `useradd userdel usermod adduser deluser groupadd groupdel groupmod addgroup delgroup gpasswd chpasswd newusers chsh
  chfn vipw vigr sysadminctl dseditgroup`,
  {
    ...actsWithAnyOptions(changesSystem('accounts')),
    examples: { 'userdel -r bob': [changeSystem('accounts', 'bob')] },
  },
);

export const passwd = program('passwd', {
  ...actsUnless('-S --status', changesSystem('accounts'), harmless('-a')),
  examples: {
    'passwd -S bob': [],
    'passwd bob': [changeSystem('accounts', 'bob')],
  },
});

export const chage = program('chage', {
  ...actsUnless('-l --list', changesSystem('accounts')),
  examples: { 'chage -l bob': [] },
});

export const visudo = program('visudo', {
  ...actsUnless('-c -h -V --check', () => write('/etc/sudoers'), harmless('-q -s --quiet --strict')),
  examples: { 'visudo -c': [], visudo: [write('/etc/sudoers')] },
});
