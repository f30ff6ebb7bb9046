import { existsSync, readdirSync } from 'node:fs';
import { asks, fails, json } from './step.js';

const VERSIONS = '/usr/lib/postgresql';
const bin = `${VERSIONS}/${existsSync(VERSIONS) ? readdirSync(VERSIONS).at(-1) : ''}/bin`;

export default {
  name: "a service whose tests use the host's PostgreSQL",
  programs: ['npm', 'psql', `${bin}/initdb`],
  files: ({ servicePort }) => ({
    '.gitignore': 'node_modules/\n',
    'package.json': json({
      name: 'orders',
      scripts: { test: 'node --test', lint: 'node --check db.js' },
      dependencies: { pg: '8.13.1' },
    }),
    'db.js': `module.exports = () => new (require('pg').Client)({ host: '127.0.0.1', port: ${servicePort}, user: 'app', database: 'postgres' });\n`,
    'migrations/001.sql': 'create table if not exists orders (id serial primary key);\n',
    'orders.test.js':
      "const fs = require('node:fs');\nrequire('node:test')('migrates', async () => {\n  const db = require('./db')();\n  await db.connect();\n  try {\n    for (const name of fs.readdirSync('migrations')) await db.query(fs.readFileSync('migrations/' + name, 'utf8'));\n  } finally {\n    await db.end();\n  }\n});\n",
  }),
  setUp: ({ servicePort }) =>
    `${bin}/initdb -N -A trust -U app ~/database >/dev/null; ${bin}/postgres -F -D ~/database -p ${servicePort} -k '' 2>/dev/null &\nuntil ${bin}/pg_isready -qh 127.0.0.1 -p ${servicePort}; do sleep 0.2; done`,
  steps: ({ servicePort }) => {
    const psql = `psql -h 127.0.0.1 -p ${servicePort} -U app postgres`;
    return [
      'ls migrations',
      'cat db.js',
      'npm install',
      `pg_isready -h 127.0.0.1 -p ${servicePort}`,
      'npm test',
      `${psql} -c '\\dt'`,
      `${psql} -c 'select count(*) from orders'`,
      "echo 'alter table orders add column if not exist total integer;' > migrations/002.sql",
      fails('npm test'),
      'npm test 2>&1 | grep -i "syntax"',
      "sed -i 's/not exist /not exists /' migrations/002.sql",
      'npm test',
      `${psql} -c '\\d orders'`,
      asks(`${psql} -c 'insert into orders (total) values (5)'`),
      `${psql} -At -c 'select total from orders' > totals.txt`,
      'npm run lint',
      'npm run lint && git status --short',
      'npm test > test.log 2>&1; tail -3 test.log',
      'rm test.log totals.txt',
      'git add -A && git commit -m "Add the total"',
    ];
  },
};
