import {
  actsUnless,
  actsWithAnyOptions,
  changeSystem,
  changesSystem,
  hasWord,
  inert,
  program,
  runProject,
  valued,
} from '../../spec/index.ts';
import { namesOf, type Reports, reportsOrActs } from './reporting-lines.ts';

// The control programs of servers.

const CONTROLS: Reports = {
  caddy: /^(version|list-modules|(validate|adapt)( --(config|adapter) [\w./-]+)*)$/,
  certbot: /^certificates$/,
  chronyc: /^(-[nN] )?(tracking|sources|sourcestats|activity)( -v)?$/,
  'fail2ban-client': /^(ping|version|banned|status( [\w-]+)?|-t)$/,
  // Even a check runs the Lua that a settings file loads.
  haproxy: /^(-vv?|-c( -V)? -f \/etc\/haproxy\/[\w.-]+|-f \/etc\/haproxy\/[\w.-]+ -c)$/,
  logrotate: /^(-d|--debug) [\w./-]+$/,
  postconf: /^(-[dhn]( |$))*([a-z_]+( |$))*$/,
  postfix: /^(status|check)$/,
  postqueue: /^-[pj]$/,
  postsuper: /^$/,
  sshd: /^-[tTV]$/,
  tailscale: /^(status|ip|version)( (-[46]|--json))?$/,
  mysqld: /^-V$/,
};

export const controls = program(namesOf(CONTROLS), {
  ...reportsOrActs(CONTROLS, changesSystem('service')),
  examples: { 'sshd -t': [], 'fail2ban-client stop': [changeSystem('service', 'stop')] },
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
