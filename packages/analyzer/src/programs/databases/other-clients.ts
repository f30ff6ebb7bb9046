import { actsWithAnyOptions, changeData, hasWord, mayRun, program, unknown } from '../../spec/index.ts';
import { destroys } from '../../words/verbs.ts';
import { textIn } from './sql.ts';

const CHANGES = /\b(alter|create|grant|insert|merge|revoke|update|upsert)\b/i;

/** Their options and dialects are not described, so every call stays unknown, and statements are only searched. */
export const otherClients = program(
  'beeline clickhouse cockroach cypher-shell db2 isql litecli mycli pgcli snow snowsql spark-sql sqlcmd sqlite-utils sqlplus trino usql',
  {
    ...actsWithAnyOptions((target, call, words) => {
      const texts = [...words.map((word) => word.text), textIn(call.stdin, call) ?? ''];
      const says = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
      const drops = texts.some((text) => text.toLowerCase().split(/\W+/).some(destroys));
      const action = (drops && 'drop') || (says(CHANGES) && 'change');
      return [unknown('program', call.program), action && changeData(action, target), mayRun(words)];
    }),
    examples: { "sqlcmd -Q 'DROP TABLE a'": [unknown('program', 'sqlcmd'), changeData('drop', 'DROP TABLE a')] },
  },
);

/** They make, rewrite or repair a server's data files. */
export const dataFileTools = program('initdb pg_upgrade mysql_install_db mariadb-install-db sqlpackage', {
  ...actsWithAnyOptions((target) => changeData('change', target)),
  examples: { 'initdb -D data': [changeData('change', 'data')], 'initdb --version': [] },
});

/** A repair throws away whatever it cannot read. */
export const mongod = program('mongod', {
  ...actsWithAnyOptions((target, call, words) => [
    unknown('program', call.program),
    hasWord(words, /^--(repair|upgrade)/) && changeData('drop', target),
    mayRun(words),
  ]),
  examples: { 'mongod --repair': [unknown('program', 'mongod'), changeData('drop', 'mongod')] },
});
