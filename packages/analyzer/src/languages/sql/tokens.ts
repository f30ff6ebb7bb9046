export type SqlDialect = 'postgres' | 'mysql' | 'sqlite' | 'duckdb';

export interface SqlToken {
  /** A `command` is a line for the client itself. `unclear` text may be split another way by the database. */
  readonly type: 'word' | 'name' | 'string' | 'symbol' | 'command' | 'unclear';
  /** Words are in lower case, and names and strings without their quotes. */
  readonly text: string;
}

const WORD = /[\w\u0080-\uFDCF][\w$\u0080-\uFDCF]*/y;
const DOLLAR_QUOTE = /\$(?:[a-z_\u0080-\uFDCF][\w\u0080-\uFDCF]*)?\$/iy;
const REST_OF_LINE = /[^\n]*/y;
const POSTGRES_COMMENT = /[^\n\r]*/y;
/** On a line of their own, these end a statement in SQLite's shell. */
const OTHER_TERMINATOR = /(?<=\n[ \t]{0,80})(go|\/)(?=[ \t]*(\r?\n|--|\/\*|$))/iy;

/** Splits SQL in one pass, and leaves out its comments. */
export function tokensOf(sql: string, dialect: SqlDialect): SqlToken[] {
  const tokens: SqlToken[] = [];
  const isLikePostgres = dialect === 'postgres' || dialect === 'duckdb';
  const hasDotCommands = dialect === 'sqlite' || dialect === 'duckdb';
  let at = 0;

  const match = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    return pattern.exec(sql)?.[0] ?? '';
  };
  const take = (type: SqlToken['type'] | undefined, length: number, text = sql.slice(at, at + length)): void => {
    if (type) tokens.push({ type, text });
    at += length;
  };
  const takeQuoted = (type: SqlToken['type'], open: string, close: string): void => {
    const end = endOfQuote(
      sql,
      at + open.length,
      close,
      dialect === 'mysql' ? close !== '`' : isLikePostgres && followsE(sql, at),
    );
    if (end < 0) take('unclear', sql.length - at);
    else take(type, end + close.length - at, sql.slice(at + open.length, end));
  };

  while (at < sql.length) {
    const [char = '', pair] = [sql[at], sql.slice(at, at + 2)];
    const startsStatement = /^(command|;)$/.test(kindOfLast(tokens));
    const dollars = isLikePostgres && char === '$' ? match(DOLLAR_QUOTE) : '';
    if (/[ \t\n\r\f\v]/.test(char)) at++;
    else if (dialect === 'mysql' ? char === '#' || /^--\s/.test(sql.slice(at, at + 3)) : pair === '--')
      take(undefined, match(isLikePostgres ? POSTGRES_COMMENT : REST_OF_LINE).length);
    // MySQL runs what is in `/*! … */`.
    else if (dialect === 'mysql' && /^\/\*M?!/.test(sql.slice(at, at + 4)))
      take(undefined, match(/\/\*M?!\d*/y).length);
    else if (pair === '/*') at = endOfComment(sql, at, isLikePostgres);
    else if (dialect === 'mysql' && /^\\g/i.test(pair)) take('symbol', 2, ';');
    else if (char === '\\' || (hasDotCommands && char === '.' && startsStatement))
      take('command', match(REST_OF_LINE).length);
    else if (dialect === 'sqlite' && match(OTHER_TERMINATOR)) take('symbol', match(OTHER_TERMINATOR).length, ';');
    else if (isLikePostgres && /^e'/i.test(pair)) at++;
    else if (char === "'") takeQuoted('string', char, char);
    else if (char === '"' || (char === '`' && !isLikePostgres)) takeQuoted('name', char, char);
    else if (char === '[' && dialect === 'sqlite') takeQuoted('name', char, ']');
    else if (dollars) takeQuoted('string', dollars, dollars);
    else {
      const word = match(WORD);
      take(word ? 'word' : 'symbol', word.length || 1, word.toLowerCase() || char);
    }
  }
  return tokens;
}

function kindOfLast(tokens: readonly SqlToken[]): string {
  const last = tokens.at(-1);
  return last?.type === 'symbol' ? last.text : (last?.type ?? ';');
}

/** PostgreSQL reads backslashes only in `E'…'`. */
function followsE(sql: string, at: number): boolean {
  return /(^|[^\w$])e'$/i.test(sql.slice(Math.max(0, at - 2), at + 1));
}

function endOfQuote(sql: string, from: number, close: string, hasEscapes: boolean): number {
  const canBeDoubled = close.length === 1 && close !== ']';
  if (!canBeDoubled) return sql.indexOf(close, from);
  for (let at = from; at < sql.length; at++) {
    if (hasEscapes && sql[at] === '\\') at++;
    else if (sql[at] === close && sql[++at] !== close) return at - 1;
  }
  return -1;
}

function endOfComment(sql: string, from: number, nests: boolean): number {
  let [at, depth] = [from + 2, 1];
  while (at < sql.length && depth > 0) {
    const step = sql.startsWith('*/', at) ? -1 : Number(nests && sql.startsWith('/*', at));
    depth += step;
    at += step === 0 ? 1 : 2;
  }
  return at;
}
