import {
  ANY,
  changeData,
  flag,
  harmless,
  network,
  path,
  program,
  read,
  remove,
  values,
  WORDS,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { filesOf } from './connection.ts';
import { type Database, sqlClaims } from './sql.ts';

export const embedded = program('sqlite3 sqlite duckdb', {
  syntax: 'words',
  options: {
    ...harmless(
      `-ascii -bail -batch -box -column -csv -echo -header -headers -html -json -line -list -markdown -noheader -quote
      -readonly -safe -stats -table -tabs`,
      '-newline -nullvalue -separator',
    ),
    '-cmd': values('first'),
    '-c -s': values('given'),
    '-init -f': values('files', path('read')),
    '-version': flag('onlyVersion'),
  },
  operands: WORDS,
  effects: ({ words: [name, ...statements], first, given, files, onlyVersion }, call) => {
    if (onlyVersion) return undefined;
    const file = fileOf(name);
    const database: Database = { dialect: call.program === 'duckdb' ? 'duckdb' : 'sqlite', file };
    const main = [...given, ...statements];
    const sources = [...filesOf(files, call), ...first, ...(main.length > 0 ? main : [call.stdin])];
    const isHosted = name !== undefined && /^(md|motherduck|s3|https?):/.test(name.text);
    if (isHosted) return [network('*', 'read'), sqlClaims(sources, { dialect: database.dialect }, call)];
    return [file !== 'memory' && read(file), sqlClaims(sources, database, call)];
  },
  examples: {
    'sqlite3 -json app.db .tables "select * from a"': [read('app.db')],
    'sqlite3 app.db "create table a(b); insert into a values (1)"': [read('app.db'), write('app.db', { edits: true })],
    'sqlite3 app.db "delete from a"': [read('app.db'), changeData('drop', 'delete from a')],
    'sqlite3 :memory: "create table a(b); drop table a"': [],
    'sqlite3 app.db ".shell rm a"': [read('app.db'), remove('a')],
    'duckdb -c "select * from \'a.csv\'"': [read('a.csv')],
  },
});

function fileOf(name: Word | undefined): Word | 'memory' {
  if (!name || name.text === '' || name.text === ':memory:') return 'memory';
  const uri = /^file:(?:\/\/(?:localhost)?)?([^?#]*)/.exec(name.text)?.[1];
  return uri === undefined ? name : withText(name, uri.includes('%') ? ANY : uri);
}
