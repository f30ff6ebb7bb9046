import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { callService, changeData, read } from '../../src/claims.ts';
import { readClientCommand } from '../../src/languages/sql/client-commands.ts';
import { readSql } from '../../src/languages/sql/read-sql.ts';
import { effectsOf, resolved } from '../support.js';

const DIALECTS = ['postgres', 'mysql', 'sqlite', 'duckdb'];
const kindsOf = (actions) => actions.map(({ kind }) => kind);

describe('readSql', () => {
  test.each([
    ['postgres', "select 'drop table a; --', count(*) from b -- ; delete from b", []],
    ['postgres', 'select 1 /* /* ; */ drop table a; */', []],
    ['postgres', 'select $a$ ; drop table a $a$', []],
    ['postgres', 'select * from a for update', []],
    ['postgres', 'explain delete from a', []],
    ['postgres', 'explain (analyze) delete from a', ['drop']],
    ['postgres', 'with gone as (delete from a returning *) select * from gone', ['drop']],
    ['postgres', 'select * into b from a', ['add']],
    ['postgres', "select '\\'; drop table a; --'", ['drop']],
    ['postgres', "select E'\\''; drop table a; --'", ['drop']],
    ['postgres', 'select 1 # 2; drop table a', ['drop']],
    ['postgres', 'alter table a drop column b', ['drop']],
    ['postgres', "copy a to program 'id'", ['shell']],
    ['postgres', 'select pg_terminate_backend(1)', ['change']],
    ['postgres', 'select "archive_orders"()', ['unknown']],
    ['postgres', 'select * from pg_shadow', ['secret']],
    ['postgres', "select 'a", ['change']],
    ['mysql', "select '\\'; drop table a; --'", []],
    ['postgres', 'select 1 \\g\ndrop table a', ['client', 'drop']],
    ['sqlite', 'select 1\ngo\ndrop table a', ['drop']],
    ['sqlite', "# '\ndrop table a; --'", ['change']],
    ['sqlite', "-- \r'\ndrop table a; --'", ['drop']],
    ['mysql', 'select 1--1; drop table a', ['drop']],
    ['mysql', '/*!50000 drop table a */', ['drop']],
    ['mysql', "select 1 into outfile '/a'", ['add', 'write-file']],
    ['mysql', 'set global read_only = 1', ['change']],
    ['sqlite', 'select 1 /* /* */ ; drop table a; /* */', ['drop']],
    ['sqlite', "select [']; drop table a; --']", ['drop']],
    ['sqlite', 'create table a(b references c(d) on delete cascade)', ['add']],
    ['sqlite', 'insert or replace into a values (1)', ['change']],
    ['sqlite', 'insert into a values (1) on conflict do update set b = 2', ['change']],
    ['sqlite', 'pragma table_info(a)', []],
    ['sqlite', "select writefile('a', 'b')", ['write-file']],
    ['duckdb', "select * from e'.env'", ['read-file']],
    ['duckdb', "select * from read_csv('a.csv')", ['read-file']],
    ['duckdb', "select * from a, '.env'", ['read-file']],
  ])('%s: %s', (dialect, sql, kinds) => expect(kindsOf(readSql(sql, dialect))).toEqual(kinds));

  const pieces = fc.constantFrom(
    ...`' " \` $$ $a$ /* */ /*! -- # \\ . ; ( ) [ ] select copy pragma e`.split(' '),
    ' ',
    '\n',
  );
  const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces, maxLength: 40 }));

  test('never throws, and sees a leading drop whatever follows', () => {
    const property = fc.property(texts, fc.constantFrom(...DIALECTS), (text, dialect) => {
      expect(readClientCommand(text, dialect)).toBeInstanceOf(Array);
      expect(kindsOf(readSql(`drop table a; ${text}`, dialect))).toContain('drop');
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test.each([
  ['\\dt public.*', []],
  ['\\! id', ['shell']],
  ['\\o | id', ['shell']],
  ['\\echo `id`', ['change']],
  ['\\gexec', ['change']],
  ['.once out.csv', ['write-file']],
  ['.import --csv a.csv a', ['read-file', 'add']],
])('the client command %s', (line, kinds) => expect(kindsOf(readClientCommand(line, 'postgres'))).toEqual(kinds));

test.each(['psql -f a.sql', 'psql < a.sql'])('%s reads the file', (line) => {
  const effects = effectsOf(line, { files: { 'a.sql': 'select 1;\r\nTRUNCATE a;\r\n' } });
  expect(effects).toEqual(resolved([callService('psql'), read('a.sql'), changeData('drop', 'truncate a')]));
});
