import type { Destination } from '@shellgate/protocol';
import { withoutCredentials } from '@shellgate/protocol/plain';
import { ANY, hasUnknown, type Word } from '../words/word.ts';
import { entry, known, type Lookup, type Resolver } from './lookup.ts';

const LOOPBACK = /^(\/.*|127\.0\.0\.1|::1)$/;
const IS_URL = /^[\w+:]+:\/\//;

function database(hostOf: (lookup: Lookup) => string): Resolver {
  return { family: 'database', kind: 'database', resolve: (lookup) => server(hostOf(lookup)) };
}

/** Only what looks like one host is kept, so no piece of a password can be taken for it. */
function server(text: string): Omit<Destination, 'kind'> {
  const host = text.toLowerCase().replace(/^\[(.*)\]$|\.$/, '$1');
  if (LOOPBACK.test(host) && known(host)) return { name: 'localhost', alias: host.startsWith('/') ? undefined : host };
  return { name: /^([\w.-]+|[\da-f:]+)$/.test(host) ? host : undefined };
}

export const postgres = database((lookup) => {
  const { options } = lookup;
  // `\connect` moves to any other server.
  const input = [lookup.callSite.stdin, ...options.all('-c --command')];
  if (input.some(({ text }) => /\\c(onnect)?\s/.test(text)) || lookup.override('PGHOSTADDR')) return ANY;
  const names = [...options.all('-d --dbname'), ...options.operands.slice(0, 1)].map((word) => filled(word, lookup));
  const service = agreed(names.map((name) => parameter(name, 'service'))) || lookup.override('PGSERVICE');
  const file = lookup.override('PGSERVICEFILE') || lookup.inHome('.pg_service.conf');
  const isOnlyNamesOpen = options.operands.length === 1 && known(names.at(-1)) !== undefined;
  return (
    agreed(names.map(hostInConnection)) ||
    (isOnlyNamesOpen ? options.all('-h --host').at(-1)?.text : options.last('-h --host')) ||
    (service &&
      (lookup.setting('ini', file, `${service}.hostaddr`) || lookup.setting('ini', file, `${service}.host`) || ANY)) ||
    lookup.variable('PGHOST') ||
    'localhost'
  );
});

export const mysql = database((lookup) => {
  const { options, program } = lookup;
  const given = options.last('-h --host');
  if (given) return given;
  if (options.all('--defaults-file --defaults-extra-file --defaults-group-suffix --login-path').length > 0) return ANY;
  // The last file and the last section that name a host win, and all of them win over the variable.
  const sections = ['client', 'client-server', 'client-mariadb', program, program.replace(/^mariadb-?/, 'mysql')];
  const hosts = ['/etc/my.cnf', '/etc/mysql/my.cnf', lookup.inHome('.my.cnf')].map((file) => {
    const settings = lookup.settings('ini', file);
    return settings ? agreed(sections.map((section) => entry(settings, `${section}.host`))) : ANY;
  });
  return hosts.findLast(Boolean) || lookup.variable('MYSQL_HOST') || 'localhost';
});

export const redis = database((lookup) => {
  const { options } = lookup;
  if (options.has('--cluster')) return ANY;
  const urls = options.all('-u').map((url) => hostInConnection(filled(url, lookup)));
  return agreed([...urls, ...options.all('-h').map(({ text }) => text)]) || options.last('-h') || 'localhost';
});

export const mongo = database((lookup) => {
  const { options } = lookup;
  const hosts = options.all('-h --host').map(({ text }) => text.replace(/:\d+$/, ''));
  const addresses = [...options.all('--uri'), ...options.operands.slice(0, 1)].map((word) => {
    const text = filled(word, lookup);
    if (IS_URL.test(text) || hasUnknown(text)) return hostInConnection(text);
    // A shell's operand may also be `host/db` or `host:port`.
    const isAddress = /^mongo(sh)?$/.test(lookup.program) && /[/:.]/.test(text) && !/\.(js|mongodb)$/.test(text);
    return isAddress ? text.replace(/[:/].*/s, '') : '';
  });
  return agreed([...hosts, ...addresses]) || options.last('--config') || 'localhost';
});

/** Migration tools that take `DATABASE_URL` from their flags, their variables or the project's `.env`. */
export const migrations = database((lookup) => {
  const { options } = lookup;
  const [given] = options.all('-u --url -D --database-url').slice(-1);
  if (given) return hostInConnection(filled(given, lookup)) || ANY;
  if (options.last('-e --env --env-file --schema --config') || readsOtherVariable(lookup)) return ANY;
  return hostInConnection(lookup.variable('DATABASE_URL') || lookup.setting('env', '.env', 'DATABASE_URL')) || ANY;
});

/** Prisma's schema or its settings file says which variable holds the URL. */
function readsOtherVariable(lookup: Lookup): boolean {
  if (lookup.program !== 'prisma') return false;
  const { facts } = lookup.callSite.trace;
  const files = ['prisma/schema.prisma', 'schema.prisma', 'prisma.config.ts'].map((file) => lookup.path(file));
  if (files.some((file) => lookup.earlier.hasChanged(file))) return true;
  const urls = files.flatMap((file) => facts.readText(file)?.match(/\b(url|directUrl)\s*[=:].*/g) ?? []);
  return urls.some((line) => !/^\w+\s*[=:]\s*(env\(|process\.env[.[])["']?DATABASE_URL\b["'\])!,\s}]*$/.test(line));
}

/** The word, or where it is only a variable that the command inherits, what is known of that. */
function filled({ text, source = '' }: Word, lookup: Lookup): string {
  const name = /^"?\$\{?(\w+)\}?"?$/.exec(source)?.[1];
  return text === ANY && name && !lookup.sets(name) ? lookup.variable(name) || ANY : text;
}

/** In a URL, or in `host=… port=…`. Empty for the plain name of a database. */
function hostInConnection(text: string): string {
  if (hasUnknown(text.replace(/\/\/[^/@]*@/, '//'))) return ANY;
  const inUrl = IS_URL.test(text)
    ? withoutCredentials(text)
        .replace(IS_URL, '')
        .replace(/(:\d*)?(\/.*)?$/s, '')
    : '';
  // With an `@` further on, readers disagree on where the host stands.
  if (/:\/\/[^/?]*[/?].*@/s.test(text)) return ANY;
  return parameter(text, 'hostaddr') || parameter(text, 'host') || inUrl;
}

function parameter(text: string, name: string): string {
  if (/[?&][^=&]*%/.test(text)) return ANY;
  const uses = [...text.matchAll(new RegExp(`(?:^|[\\s?&])${name}\\s*=\\s*([^\\s&]*)`, 'g'))];
  // Inside quotes, it may be part of another value.
  return uses.length > 0 && /['\\]/.test(text) ? ANY : agreed(uses.map(([, value = '']) => value));
}

/** The one value among those that are set. */
function agreed(values: readonly string[]): string {
  const [only = '', other] = new Set(values.filter(Boolean));
  return other === undefined ? only : ANY;
}
