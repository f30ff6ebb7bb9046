import { ANY, hasUnknown, hasWildcard } from '../../words/word.ts';
import { type SqlDialect, type SqlToken, tokensOf } from './tokens.ts';
import * as known from './vocabulary.ts';

export type { SqlDialect } from './tokens.ts';

/**
 * Something that SQL does besides reading rows.
 * - `add` makes tables or rows and loses none; `change` alters them; `drop` removes or empties them.
 * - `shell`, `read-file` and `write-file` carry a command or a path; `client` a dot or backslash command.
 */
export interface SqlAction {
  readonly kind: 'add' | 'change' | 'drop' | 'secret' | 'shell' | 'read-file' | 'write-file' | 'client' | 'unknown';
  readonly text: string;
}

const SENTENCE = /^\s*[A-Z][a-z]+ (an?|the|me|my|this|all) (?!set |on |cascade)/;
const WORDS_SHOWN = 6;

/** What the statements do, in linear time. With no action, they only read. */
export function readSql(sql: string, dialect: SqlDialect): SqlAction[] {
  const statements: SqlToken[][] = [[]];
  const actions: SqlAction[] = hasUnknown(sql) || hasWildcard(sql) ? [{ kind: 'unknown', text: 'computed SQL' }] : [];
  for (const token of tokensOf(sql, dialect)) {
    if (token.type === 'command') {
      actions.push({ kind: 'client', text: token.text });
      // Some of them send the statement before.
      statements.push([]);
    }
    // What cannot be split may hide any statement.
    else if (token.type === 'unclear') actions.push({ kind: 'change', text: 'SQL with an unclosed quote' });
    else if (token.type === 'symbol' && token.text === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return actions.concat(
    statements.flatMap((tokens) => [...ofStatement(tokens, dialect), ...ofExpressions(tokens, dialect)]),
  );
}

/** Whether text of unknown purpose is SQL: some statement in it starts with one of SQL's verbs, and goes on. */
export function holdsStatement(sql: string): boolean {
  if (SENTENCE.test(sql) && !sql.includes(';')) return false;
  const tokens = [...tokensOf(sql, 'sqlite')];
  return tokens.some(({ type, text }, index) => {
    const isFirst = index === 0 || /^[;(]$/.test(tokens[index - 1]?.text ?? '');
    return isFirst && type === 'word' && index + 1 < tokens.length && isVerb(text);
  });
}

function isVerb(word: string): boolean {
  const isListed = [known.QUERIES, known.ADDITIONS, known.CHANGES, known.SESSION].some((verbs) => verbs.has(word));
  return isListed || /^(drop|truncate|delete|purge|pragma|copy|attach)$/.test(word);
}

function ofStatement(tokens: readonly SqlToken[], dialect: SqlDialect): SqlAction[] {
  const words = tokens.filter(({ type }) => type === 'word').map(({ text }) => text);
  const [first] = tokens;
  if (!first) return [];
  // Clients have comments of their own, such as `#` and `//`, in which a quote opens nothing.
  if (first.type !== 'word' && first.text !== '(') return [{ kind: 'change', text: 'SQL with an unclear start' }];
  const kind = kindOf(words, tokens, dialect);
  const shown = tokens.filter(({ type }) => type === 'word' || type === 'name').slice(0, WORDS_SHOWN);
  return kind ? [{ kind, text: shown.map(({ text }) => text).join(' ') }] : [];
}

function kindOf(
  words: readonly string[],
  tokens: readonly SqlToken[],
  dialect: SqlDialect,
): SqlAction['kind'] | undefined {
  const [verb = '', object = ''] = words;
  const line = ` ${words.join(' ')} `;
  if (verb === 'explain' && !/ analy[sz]e /.test(line) && !tokens.some(({ type }) => type === 'name')) return undefined;
  if (verb === 'show') return line.startsWith(' show create user ') ? 'secret' : undefined;
  if (/^(drop|truncate|delete|purge)$/.test(verb)) return 'drop';
  if (verb === 'alter' && / (drop|delete|truncate) /.test(line)) return 'drop';
  if (verb === 'pragma') return kindOfPragma(object, words.length > 2 || tokens.length > 2);
  if (verb === 'copy') return words.includes('to') ? kindOfQuery(line) : 'add';
  if (known.QUERIES.has(verb)) return kindOfQuery(line);
  if (known.ADDITIONS.has(verb)) {
    if (line.startsWith(' create or replace table ')) return 'drop';
    const inner = kindOfQuery(line.replace(/ on (delete|update)(?= )/g, ''));
    return / or replace /.test(line) ? 'change' : (inner ?? 'add');
  }
  if (known.CHANGES.has(verb)) return 'change';
  if (!known.SESSION.has(verb)) return 'unknown';
  if (/ (global|persist|persist_only|password|master|slave|replica|prepared) /.test(line)) return 'change';
  // These alter how later text is split, or where files go.
  const isPlain = dialect !== 'duckdb' && !/ (sql_mode|standard_conforming_strings|names|client_encoding) /.test(line);
  return verb !== 'set' || isPlain ? undefined : 'unknown';
}

/** A query may write through a common table expression or `INTO`. */
function kindOfQuery(line: string): SqlAction['kind'] | undefined {
  if (line.includes(' delete ')) return 'drop';
  if (/(?<! for| key) update | key update \S+ |(merge|replace) into /.test(line)) return 'change';
  return line.includes(' into ') || line.includes(' create ') ? 'add' : undefined;
}

function kindOfPragma(name: string, hasValue: boolean): SqlAction['kind'] | undefined {
  if (known.QUERY_PRAGMAS.test(name)) return undefined;
  if (name === 'writable_schema' || name === '') return 'change';
  return hasValue || known.MAINTENANCE_PRAGMAS.has(name) ? 'add' : undefined;
}

function* ofExpressions(tokens: readonly SqlToken[], dialect: SqlDialect): Generator<SqlAction> {
  const verb = tokens[0]?.text ?? '';
  const selectsAll =
    verb === 'table' || tokens.some(({ text }, index) => text === '*' && tokens[index - 1]?.text !== '(');
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1]?.text ?? '';
    const name = token.text.toLowerCase();
    const isPath = token.type === 'string' || (token.type === 'name' && /[./]/.test(name));
    const pathKind = isPath ? kindOfPath(before, token.text, verb, dialect) : undefined;
    if (pathKind) yield { kind: pathKind, text: token.text };
    if (token.type !== 'word' && token.type !== 'name') continue;
    if (known.PASSWORD_HASHES.has(name) || isSelectedSecret(name, tokens, index)) yield { kind: 'secret', text: name };
    if (selectsAll && holdsPasswords(name, tokens[index - 2])) yield { kind: 'secret', text: name };
    const isCall = tokens[index + 1]?.type === 'symbol' && tokens[index + 1]?.text === '(';
    if (isCall) yield* ofCall(name, tokens.slice(index + 2, index + 4), dialect, namesColumns(before, verb));
  }
}

const SECRET_COLUMN =
  /(^|_)((access|refresh|auth|api|session|reset)_?(token|key)|secret(_key)?|private_key|password(_hash|_digest)?)$/;

/** A column with a secret's name that is selected as it is, and not counted or compared. */
function isSelectedSecret(name: string, tokens: readonly SqlToken[], index: number): boolean {
  if (!SECRET_COLUMN.test(name) || /^(has|is|requires?)_/.test(name)) return false;
  const [before, after] = [tokens[index - 1]?.text ?? '', tokens[index + 1]?.text ?? ''];
  const isQuery = tokens[0]?.text.toLowerCase() === 'select';
  return isQuery && /^(select|distinct|,|\.)$/i.test(before) && /^(from|,)$/i.test(after);
}

/** Tables of which only some columns are secret. */
function holdsPasswords(table: string, schema: SqlToken | undefined): boolean {
  return table === 'pg_subscription' || (table === 'user' && schema?.text === 'mysql');
}

function kindOfPath(before: string, text: string, verb: string, dialect: SqlDialect): SqlAction['kind'] | undefined {
  if (before === 'program') return 'shell';
  if (/^(outfile|dumpfile)$/.test(before) || (before === 'into' && verb === 'vacuum')) return 'write-file';
  if (before === 'to' && verb === 'copy') return 'write-file';
  const readsFrom =
    /^(from|join|describe|summarize|table|pivot|unpivot)$/.test(before) && (verb === 'copy' || dialect === 'duckdb');
  // DuckDB takes a file wherever it takes a table, so also in a list of them.
  const mayBeTable = dialect === 'duckdb' && before === ',' && /[./]\w/.test(text);
  return readsFrom || mayBeTable || before === 'infile' ? 'read-file' : undefined;
}

/** In `WITH t(a)` or `CREATE TABLE t(a)` the parenthesis calls nothing. */
function namesColumns(before: string, verb: string): boolean {
  return (
    /^(as|with|recursive|into|table|references)$/.test(before) ||
    (verb !== 'select' && /^(copy|pragma|exists)$/.test(before))
  );
}

function* ofCall(
  name: string,
  [first, next]: readonly SqlToken[],
  dialect: SqlDialect,
  isColumnList: boolean,
): Generator<SqlAction> {
  const path = first?.type === 'string' && /^[,)]$/.test(next?.text ?? '') ? first.text : ANY;
  if (name === 'writefile') yield { kind: 'write-file', text: path };
  else if (known.FILE_READERS.test(name)) yield { kind: 'read-file', text: path };
  else if (known.ACTING_CALLS.test(name)) yield { kind: 'change', text: `${name}()` };
  else if (!isColumnList && !isPure(name, dialect)) yield { kind: 'unknown', text: `${name}()` };
}

function isPure(name: string, dialect: SqlDialect): boolean {
  if (dialect === 'sqlite') return !known.SQLITE_EXTRAS.has(name);
  return known.PURE_CALLS.has(name) || known.PURE_FAMILIES.test(name);
}
