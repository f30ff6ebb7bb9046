import { actsWithAnyOptions, changeData, mayRun, program, unknown } from '../../spec/index.ts';
import { textIn } from './sql/claims.ts';

const DROPS = /\b(drop|truncate|delete|flush\w*)\b/i;
const CHANGES = /\b(alter|create|grant|insert|merge|revoke|update|upsert)\b/i;

/** Their options and dialects are not described, so every call stays unknown, and statements are only searched. */
export const otherClients = program(
  'beeline clickhouse cockroach cypher-shell db2 isql litecli mycli pgcli snow snowsql spark-sql sqlcmd sqlite-utils sqlplus trino usql',
  {
    ...actsWithAnyOptions((target, call, words) => {
      const texts = [...words.map((word) => word.text), textIn(call.stdin, call) ?? ''];
      const says = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
      const action = (says(DROPS) && 'drop') || (says(CHANGES) && 'change');
      return [unknown('program', call.program), action && changeData(action, target), mayRun(words)];
    }),
    examples: { "sqlcmd -Q 'DROP TABLE a'": [unknown('program', 'sqlcmd'), changeData('drop', 'DROP TABLE a')] },
  },
);
