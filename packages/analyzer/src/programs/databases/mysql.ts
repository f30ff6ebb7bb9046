import {
  attached,
  type Call,
  type Claims,
  callService,
  changeData,
  code,
  harmless,
  hasWord,
  means,
  path,
  program,
  secret,
  targetOf,
  text,
  values,
  WORDS,
  type Word,
  write,
} from '../../spec/index.ts';
import { connects, filesOf, hostIn, password, portAmong } from './connection.ts';
import { sqlClaims, textIn } from './sql.ts';

const CONNECTION = {
  ...harmless(
    '-C -s -v --compress --silent --skip-ssl --ssl --verbose',
    '-S -u --connect-timeout --login-path --protocol --socket --ssl-mode --user',
  ),
  '-p --password': attached(password),
  '-P --port': values('ports'),
  '-h --host': values('hosts'),
};

function server(hosts: readonly Word[], ports: readonly Word[], call: Call): Claims {
  return connects([...hosts, ...hostIn('MYSQL_HOST', call)], [], call, portAmong(ports, 3306));
}

export const mysql = program('mysql mariadb', {
  variables: { 'MYSQL_PWD MYSQL_TCP_PORT': text },
  options: {
    ...harmless(
      '-A -B -E -f -H -N -r -t -X --batch --force --html --raw --skip-column-names --table --vertical --xml',
      '-D --database',
    ),
    ...CONNECTION,
    '-e --execute': values('statements'),
    '--init-command': values('first'),
    '--tee': path('write'),
  },
  operands: WORDS,
  effects: ({ hosts, ports, statements, first }, call) => {
    const sources = [...first, ...(statements.length > 0 ? statements : [call.stdin])];
    return [
      server(hosts, ports, call),
      sqlClaims(sources, { dialect: 'mysql' }, call),
      sources.map((source) => namedCommands(textIn(source, call) ?? '')),
    ];
  },
  examples: {
    "mysql -uroot -p shop -e 'show tables\\G'": [callService('mysql')],
    "mysql -e 'TRUNCATE orders' shop": [callService('mysql'), changeData('drop', 'truncate orders')],
  },
});

/** The client's own commands have long names too, and end with their line, not with a semicolon. */
function namedCommands(sql: string): Claims {
  return [...sql.matchAll(/(?:^|;)[ \t]*(system|source|delimiter|pager|tee|use \S+\s+(?=\w))\b(.*)/gim)].map(
    ([line, name = '', rest = '']) =>
      name.toLowerCase() === 'system' ? code('sh', rest) : changeData('change', line.trim()),
  );
}

export const mysqlDump = program('mysqldump mariadb-dump mysqlshow', {
  options: {
    ...harmless(
      `-B -d -q -R -t --add-drop-table --compact --databases --events --no-create-info --no-data --no-tablespaces --quick
      --routines --single-transaction --skip-comments --skip-lock-tables --triggers`,
      '--ignore-table',
    ),
    ...CONNECTION,
    '-A --all-databases': means(secret('show', 'password hashes')),
    '-r --result-file': path('write'),
  },
  operands: WORDS,
  effects: ({ hosts, ports, words }, call) => [
    server(hosts, ports, call),
    call.program !== 'mysqlshow' && hasWord(words, /^mysql$/) && secret('show', 'password hashes'),
  ],
  examples: { 'mysqldump -d shop -r a.sql': [callService('mysqldump'), write('a.sql')] },
});

export const mysqlAdmin = program('mysqladmin mariadb-admin', {
  options: { ...CONNECTION, ...harmless('-f --force') },
  operands: WORDS,
  effects: ({ hosts, ports, words }, call) => {
    const onlyReports = words.every((word) =>
      /^(ping|status|version|processlist|variables|extended-status)$/.test(word.text),
    );
    return [
      server(hosts, ports, call),
      !onlyReports && changeData(hasWord(words, /^drop$/i) ? 'drop' : 'change', targetOf(words, call)),
    ];
  },
  examples: {
    'mysqladmin ping': [callService('mysqladmin')],
    'mysqladmin -f drop shop': [callService('mysqladmin'), changeData('drop', 'drop shop')],
  },
});

/** ClickHouse quotes and comments as MySQL does. */
export const clickhouse = program('clickhouse-client', {
  options: {
    ...harmless('-m -n -s -t --multiline --multiquery --secure --time', '-d -f -u --database --format --user'),
    '--port': values('ports'),
    '--password': password,
    '-h --host': values('hosts'),
    '-q --query': values('statements'),
    '--queries-file': values('files', path('read')),
  },
  effects: ({ hosts, ports, statements, files }, call) => [
    connects(hosts, [], call, portAmong(ports, 9000)),
    sqlClaims([...statements, ...filesOf(files, call)], { dialect: 'mysql' }, call),
  ],
  examples: {
    "clickhouse-client -q 'drop table a'": [callService('clickhouse-client'), changeData('drop', 'drop table a')],
  },
});
