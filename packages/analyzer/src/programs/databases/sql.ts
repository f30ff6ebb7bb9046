import { readClientCommand } from '../../languages/sql/client-commands.ts';
import { readSql, type SqlAction, type SqlDialect } from '../../languages/sql/read-sql.ts';
import {
  ANY,
  type Call,
  type Claims,
  changeData,
  changeRemote,
  code,
  globText,
  hostClaim,
  read,
  type Stream,
  secret,
  TERMINAL,
  unknown,
  type Word,
  write,
} from '../../spec/index.ts';

export interface Database {
  readonly dialect: SqlDialect;
  /** An embedded database's file, or `memory`. Without it, the database is on a server. */
  readonly file?: Word | 'memory';
}

/** What the statements in these words, or else on stdin, do to a database. */
export function sqlClaims(sources: readonly Stream[], database: Database, call: Call): Claims {
  return (sources.length > 0 ? sources : [call.stdin]).map((source) => {
    const sql = textIn(source, call);
    if (sql === undefined) return unseenInput(source, call);
    const actions = readSql(sql, database.dialect).flatMap((action) =>
      action.kind === 'client' ? readClientCommand(action.text, database.dialect) : action,
    );
    // Once another file is attached, a statement may be about that one.
    const reached = /\battach\b/i.test(sql) ? { dialect: database.dialect } : database;
    return [actions.map((action) => claimsOf(action, reached)), source.partial && unknown('code', source)];
  });
}

/** The text that a client is given, if any of it is known. */
export function textIn(source: Stream, call: Call): string | undefined {
  const text = source.file === undefined ? source.text : call.readText(source.file);
  return text?.trim() === ANY ? undefined : text;
}

/** Statements that nobody has read may do anything. At a prompt there are none yet. */
export function unseenInput(source: Stream, call: Call): Claims {
  const name = source.file ?? `the input of ${call.program}`;
  return source === TERMINAL ? unknown('code', name) : changeData('change', name);
}

function claimsOf({ kind, text }: SqlAction, { file }: Database): Claims {
  switch (kind) {
    case 'add':
      return file ? file !== 'memory' && write(file, { edits: true }) : changeData('change', text);
    case 'change':
      // The client's own commands reach beyond a database in memory.
      return file !== 'memory' || /^[.\\]|^SQL with/.test(text) ? changeData('change', text) : unknown('code', text);
    case 'drop':
      return file !== 'memory' && changeData('drop', text);
    case 'secret':
      return file !== 'memory' && secret('show', text);
    case 'shell':
      return [code('sh', text), !file && unknown('code', text)];
    case 'read-file':
      return text.includes('://') ? hostClaim(text, 'read') : [read(globText(text)), !file && unknown('operand', text)];
    case 'write-file':
      return text.includes('://') ? changeRemote('upload', text) : [write(text), !file && unknown('operand', text)];
    default:
      return unknown('code', text);
  }
}
