import { runLibrary } from '../../claims.ts';
import { hasMarker } from '../../words/word.ts';
import { known, memberOf } from './members.ts';
import type { CodeLocation } from './run.ts';
import { DATA, LIBRARY, LOOKUP, text, textsOf, union, type Value } from './values.ts';

const SERVER_DRIVER =
  /^(psycopg2?|asyncpg|pg|postgres|mysql2?|pymysql|MySQLdb|mssql|pymssql|pyodbc|oracledb|snowflake)$/;

export function importModule(place: CodeLocation, names: Value, everything = false): Value {
  return union(...textsOf(names).map((name) => importOne(place, name, everything)));
}

function importOne(place: CodeLocation, written: string, everything: boolean): Value {
  const { run } = place;
  const { dialect } = run;
  if (hasMarker(written)) {
    run.doubt('a module whose name is computed');
    return LOOKUP;
  }
  const name = dialect.locateModule(written, run);
  if (name === undefined) return LIBRARY;
  const [first = '', ...rest] = name.split('.');
  if (SERVER_DRIVER.test(first)) run.noteDatabase('server');
  if (first === 'duckdb') run.noteDatabase('file');
  if (!dialect.isPure(name)) run.claim(runLibrary(first));
  const root = known(place, first) ?? (dialect.isPure(name) ? DATA : LIBRARY);
  const module = rest.reduce((outer, part) => memberOf(place, outer, text(part), false), root);
  for (const atom of everything ? module : []) {
    if (atom.kind !== 'reference') continue;
    run.starredModules.add(atom.name);
    if (dialect.table.isGuarded(`${atom.name}.*`)) run.doubt(`from ${name} import *`);
  }
  return module;
}
