import {
  acts,
  type Call,
  type Claims,
  callService,
  changeData,
  changeSystem,
  code,
  flag,
  harmless,
  inert,
  many,
  network,
  ONLY_LOOKS,
  path,
  pathOrStdin,
  program,
  read,
  secret,
  targetOf,
  text,
  valued,
  values,
  WORDS,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { connects, filesOf, hostIn, portAmong } from './connection.ts';
import { sqlClaims } from './sql.ts';

const CONNECTION = {
  ...harmless('-w -W --no-password --password', '-U --username'),
  '-p --port': values('ports'),
  '-h --host': values('hosts'),
  '-d --dbname': values('names'),
};

function server(
  { hosts, ports, names, words }: Record<'hosts' | 'ports' | 'names' | 'words', readonly Word[]>,
  call: Call,
): Claims {
  return connects(
    [...hosts, ...hostIn('PGHOST', call)],
    [...names, ...words],
    call,
    portAmong([call.variable('PGPORT'), ...ports], 5432),
  );
}

export const psql = program('psql', {
  variables: {
    'PGHOST PGPORT PGUSER PGPASSWORD PGDATABASE PGAPPNAME PGCONNECT_TIMEOUT PGSSLMODE PGTZ PGCLIENTENCODING': text,
  },
  options: {
    ...harmless(
      `-0 -1 -a -A -b -e -E -H -n -q -t -x -X -z --csv --echo-all --echo-errors --echo-queries --echo-hidden --no-readline --expanded --html
      --no-align --no-psqlrc --quiet --single-transaction --tuples-only`,
      '-F -P -R --field-separator --pset --record-separator',
    ),
    ...CONNECTION,
    // A variable's value is pasted into the statements.
    '-v --set --variable': valued(
      (word) => !/^\w+=(\d+|on|off|true|false|terse|verbose)$/i.test(word.text) && changeData('change', word),
    ),
    '-c --command': values('statements'),
    '-f --file': values('files', pathOrStdin('read')),
    '-o --output': valued((word) =>
      word.text.startsWith('|') ? code('sh', withText(word, word.text.slice(1))) : write(word),
    ),
    '-L --log-file': path('write'),
    '-l -V --list': flag('lists'),
  },
  operands: WORDS,
  effects: (args, call) => {
    const sources = [...args.statements, ...filesOf(args.files, call)];
    return [
      server(args, call),
      (sources.length > 0 || !args.lists) && sqlClaims(sources, { dialect: 'postgres' }, call),
    ];
  },
  examples: {
    "psql -h localhost shop -Atc 'select count(*) from users'": [network('loopback', 'read', 5432)],
    "psql -h 127.0.0.1 -p 5433 -c 'select 1'": [network('loopback', 'read', 5433)],
    "psql -c '\\dt+'": [callService('psql')],
    "PGHOST=db.example.com psql -c 'select 1'": [network('db.example.com', 'read')],
    "echo 'DROP TABLE users' | psql": [callService('psql'), changeData('drop', 'drop table users')],
    'psql -f a.sql': [callService('psql'), read('a.sql'), changeData('change', '/work/app/a.sql')],
  },
});

export const pgDump = program('pg_dump pg_dumpall', {
  options: {
    ...harmless(
      `-a -b -c -C -O -s -v -x --clean --column-inserts --create --data-only --if-exists --inserts --no-acl --no-comments
      --no-owner --no-privileges --schema-only --verbose`,
      '-E -F -j -n -N -t -T -Z --compress --exclude-schema --exclude-table --exclude-table-data --format --jobs --schema --table',
    ),
    ...CONNECTION,
    '-f --file': path('write'),
  },
  operands: WORDS,
  effects: (args, call) => [server(args, call), call.program === 'pg_dumpall' && secret('show', 'password hashes')],
  examples: { 'pg_dump -s shop -f schema.sql': [callService('pg_dump'), write('schema.sql')] },
});

export const pgIsReady = program('pg_isready', {
  options: { ...CONNECTION, ...harmless('-q --quiet', '-t --timeout') },
  operands: WORDS,
  effects: server,
  examples: { 'pg_isready -h 127.0.0.1': [network('loopback', 'read', 5432)] },
});

export const pgRestore = program('pg_restore', {
  options: {
    ...harmless(
      '-1 -a -C -O -s -v -x --create --data-only --if-exists --no-acl --no-owner --verbose',
      '-F -j -n -t --jobs',
    ),
    ...CONNECTION,
    '-c --clean': flag('drops'),
    '-l --list': inert,
    '-f --file': pathOrStdin('write'),
  },
  operands: { archives: many(path('read')) },
  effects: ({ hosts, ports, names, drops }, call) =>
    names.map((name) => [
      server({ hosts, ports, names, words: [] }, call),
      changeData(drops ? 'drop' : 'change', name),
    ]),
  examples: {
    'pg_restore -l a.dump': [read('a.dump')],
    'pg_restore -c -d shop': [callService('pg_restore'), changeData('drop', 'shop')],
  },
});

export const administration = program(
  'createdb createuser vacuumdb reindexdb clusterdb pgbench dropdb dropuser pg_dropcluster pg_resetwal',
  {
    options: { ...CONNECTION, ...harmless('-e -f --force --if-exists', '-E -O -T --encoding --owner --template') },
    operands: WORDS,
    effects: (args, call) => [
      server(args, call),
      changeData(/drop|reset/.test(call.program) ? 'drop' : 'change', targetOf(args.words, call)),
    ],
    examples: { 'dropdb --if-exists shop': [callService('dropdb'), changeData('drop', 'shop')] },
  },
);

export const pgCtl = program('pg_ctl pg_ctlcluster', {
  ...acts(
    (target, _, words) => words.at(-1)?.text !== 'status' && changeSystem('service', target),
    harmless('-w', '-D -m --pgdata'),
  ),
  examples: { 'pg_ctl -D data status': [], 'pg_ctl stop': [changeSystem('service', 'stop')] },
});

export const pgReports = program('pg_config pg_lsclusters', { ...ONLY_LOOKS, examples: { 'pg_config --libdir': [] } });

/** CQL quotes as PostgreSQL does. Its `//` comments are not read, so they count as statements that change data. */
export const cqlsh = program('cqlsh', {
  options: {
    ...harmless('--no-color --ssl', '-k -p -u --keyspace --password --request-timeout --username'),
    '-e --execute': values(
      'statements',
      valued((word) => word.text.includes('//') && changeData('change', word)),
    ),
    '-f --file': valued((file) => changeData('change', file)),
  },
  operands: WORDS,
  effects: ({ words, statements }, call) => [
    connects(words.slice(0, 1), [], call, portAmong(words, 9042)),
    sqlClaims(statements, { dialect: 'postgres' }, call),
  ],
  examples: { "cqlsh -e 'describe keyspaces'": [callService('cqlsh')] },
});
