import { holdsStatement, readSql } from '../../../languages/sql/read-sql.ts';
import { type Call, type Claims, changeData, skim } from '../../../spec/index.ts';

const SQL_CALL = /\b(?:[Ee]xec\w*|[Qq]uery\w*!?)\(\s*(?:\w+,\s*)?(?:r#*)?["`]([^"`]{1,2000})/g;

/** In the main file of a Go or Rust program, only SQL that drops or empties data is looked for. */
export function dropsInSource(files: readonly string[], call: Call): Claims {
  const sources = files.flatMap((file) => call.readText(file) ?? []);
  const texts = sources.flatMap((source) => [...source.matchAll(SQL_CALL)].map(([, sql = '']) => sql));
  const drops = texts.filter(
    (sql) => holdsStatement(sql) && readSql(sql, 'sqlite').some(({ kind }) => kind === 'drop'),
  );
  return drops.length > 0 && skim(drops.map((sql) => changeData('drop', sql)));
}
