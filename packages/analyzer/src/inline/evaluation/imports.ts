import { runLibrary } from '../../claims.ts';
import { hasMarker, setOf } from '../../words/word.ts';
import { known, memberNamed } from './members.ts';
import type { CodeLocation } from './run.ts';
import { DATA, LIBRARY, LOOKUP, textsOf, unionOf, type Value } from './values.ts';

const SERVER_DRIVERS = setOf(
  'psycopg psycopg2 asyncpg pg postgres mysql mysql2 pymysql MySQLdb mssql pymssql pyodbc oracledb snowflake',
);

export function importModule(place: CodeLocation, names: Value, everything = false): Value {
  return unionOf(textsOf(names).map((name) => importOne(place, name, everything)));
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
  const parts = name.split('.');
  const first = parts.shift() ?? '';
  const isPure = dialect.pure.has(first);
  if (SERVER_DRIVERS.has(first)) run.noteDatabase('server');
  if (first === 'duckdb') run.noteDatabase('file');
  if (!isPure) run.claim(runLibrary(first));
  const root = known(place, first) ?? (isPure ? DATA : LIBRARY);
  const module = parts.reduce((outer, part) => memberNamed(place, outer, part, false), root);
  if (!everything) return module;
  for (const atom of module) {
    if (atom.kind !== 'reference') continue;
    if (!run.starredModules.has(atom.name)) run.pass.isStale = true;
    run.starredModules.add(atom.name);
    if (dialect.table.isGuarded(`${atom.name}.*`)) run.doubt(`from ${name} import *`);
  }
  return module;
}
