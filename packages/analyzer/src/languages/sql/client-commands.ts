import { ANY } from '../../words/word.ts';
import { readSql, type SqlAction, type SqlDialect } from './read-sql.ts';

const DISPLAYS =
  /^\\(d[a-zA-Z]*\+?|l\+?|list|a|t|x|q|z|g|gx|s[fv]\+?|conninfo|timing|pset|echo|h|\?)$|^\.(tables?|schema|fullschema|indexes|indices|databases|dbinfo|dump|headers?|mode|width|separator|nullvalue|timer|timeout|print|show|stats|bail|echo|eqp|changes|help|quit|exit|q|version|maxrows|maxwidth)$/;

/** What a dot command of SQLite or DuckDB does, or a backslash command of psql or MySQL. */
export function readClientCommand(line: string, dialect: SqlDialect): SqlAction[] {
  const [, name = '', argument = ''] = /^(\\!|\S+)\s*(.*)$/s.exec(line.trim()) ?? [];
  const isBackslash = name.startsWith('\\');
  if (/^(\\!|\.(shell|system|sh|sy|sys))$/.test(name)) return [{ kind: 'shell', text: argument || ANY }];
  // psql runs what is in backticks, and goes on with another command after a backslash. MySQL goes on with SQL.
  if (isBackslash && (dialect === 'mysql' || /[`\\]/.test(line.slice(1)))) return [{ kind: 'change', text: line }];
  if (name === '\\copy')
    return readSql(
      `copy ${argument.replace(/\b(to|from) +(?!p?std|program\b)([^\s'();]+)(?=$| +(with|csv|delimiter|\())/i, "$1 '$2'")}`,
      dialect,
    ).concat({ kind: 'unknown', text: name });

  const operand = argument.replace(/^(['"])(.*)\1$/, '$2');
  if (/^(\\(o|out|g|gx|w)|\.(output|once|backup|save))$/.test(name) && operand !== '' && operand !== 'stdout') {
    if (operand.startsWith('|')) return [{ kind: 'shell', text: operand.slice(1) }];
    return [{ kind: 'write-file', text: /^-|[\s\\]/.test(operand) ? ANY : operand }];
  }
  if (name === '.import') {
    const [file = ANY] = argument.split(/\s+/).filter((word) => word !== '--csv');
    const source: SqlAction = { kind: 'read-file', text: /^[-|'"]/.test(file) ? ANY : file };
    return [source, { kind: argument.includes('|') ? 'change' : 'add', text: line }];
  }
  if (name === '\\deu+') return [{ kind: 'secret', text: 'the passwords of user mappings' }];
  if (name === '.restore') return [{ kind: 'drop', text: line }];
  const isPlain =
    DISPLAYS.test(name) || /^(\.output|\\o)$/.test(name) || /^\\(set ON_ERROR_STOP|c|connect) \w+$/.test(line.trim());
  // The rest run other files, open other databases or run what a query returns.
  return isPlain ? [] : [{ kind: 'change', text: line }];
}
