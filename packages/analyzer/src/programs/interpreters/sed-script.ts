import { Cursor } from '../../languages/cursor.ts';
import { ANY, type Claims, code, read, type Stream, TOKEN, unknown, write } from '../../spec/index.ts';

const LINE_NUMBER = new RegExp(String.raw`[+~]?[\d${ANY}${TOKEN}]+([ \t]*~[ \t]*\d+)?|\$`, 'y');
const SUBSTITUTION_FLAGS = new RegExp(String.raw`[gpiImMe\d${TOKEN} \t]*`, 'y');
const REST_OF_LINE = /[^\n]*/y;
const BLANKS = /[ \t]*/y;
const PRINTS = 'pPlaicrReF=';
const SELECTS_LINES = '{}pdnqQ#';

export interface SedScript {
  readonly claims: Claims[];
  /** It only chooses among its input's lines. */
  readonly keepsLines: boolean;
  /** It may print something even with `-n`. */
  readonly prints: boolean;
  readonly deletesLines: boolean;
}

/** Reads a sed script as GNU sed does, whose commands take in BSD's. `input` is the text that it works on. */
export function readSedScript(text: string, input: Stream): SedScript {
  const cursor = new Cursor(`${text}\n`);
  const claims: Claims[] = [];
  let keepsLines = true;
  let prints = false;
  let deletesLines = false;
  for (cursor.take(/[\s;]*/y); !cursor.isAtEnd; cursor.take(/[\s;]*/y)) {
    const name = skipAddresses(cursor) ? cursor.next() : '';
    const flags = name === 's' && skipParts(cursor, 'regex') ? cursor.take(SUBSTITUTION_FLAGS) : undefined;
    const found = flags === undefined ? readCommand(name, cursor, input) : readFlags(flags, cursor, input);
    if (!found) return { claims: [...claims, unknown('code', text)], keepsLines: false, prints: true, deletesLines };
    claims.push(...found);
    keepsLines &&= SELECTS_LINES.includes(name);
    prints ||= PRINTS.includes(name) || flags?.includes('p') === true;
    deletesLines ||= name === 'd';
  }
  return { claims, keepsLines, prints, deletesLines };
}

function skipAddresses(cursor: Cursor): boolean {
  if (!skipAddress(cursor)) return false;
  if (cursor.take(/[ \t]*,[ \t]*/y) && !skipAddress(cursor)) return false;
  cursor.take(/[ \t!]*/y);
  return true;
}

function skipAddress(cursor: Cursor): boolean {
  const opening = cursor.take(/\/|\\./y);
  if (opening === undefined) cursor.take(LINE_NUMBER);
  else if (cursor.until(opening.slice(-1), 'regex') === undefined) return false;
  else cursor.take(/[ \tIM]*/y);
  return true;
}

/** Undefined when the command is not understood. */
function readCommand(name: string, cursor: Cursor, input: Stream): Claims[] | undefined {
  if (/[{}=dDgGhHnNpPxzF]/.test(name)) return [];
  if (/[qQlL]/.test(name)) return skip(cursor, /[ \t]*\d*/y);
  if (/[:btTv]/.test(name)) return readLabel(cursor);
  if (/[rR]/.test(name)) return [read(argument(cursor))];
  if (/[wW]/.test(name)) return [write(argument(cursor), { content: input, opensFirst: true })];
  if (name === '#') return skip(cursor, REST_OF_LINE);
  if (name === 'y') return skipParts(cursor, 'text') ? [] : undefined;
  if (!/[aice]/.test(name)) return undefined;
  const text = cursor.until('\n');
  return name === 'e' ? [code('sh', shellText(text, input))] : [];
}

/** Without a command, `e` runs the line itself. Escapes such as `\x3b` are decoded first, so they hide the command. */
function shellText(command: string | undefined, input: Stream): Stream | string {
  return command?.trim() && !command.includes('\\') ? command : input;
}

/** To BSD's sed the whole line is the label, so the next line is a command even where GNU's reads on. */
function readLabel(cursor: Cursor): Claims[] | undefined {
  cursor.take(/[ \t]*[^\s;]*/y);
  return cursor.take(/[^\n]{0,256}\\\n\s*[ewWrR]/y) === undefined ? [] : undefined;
}

function skipParts(cursor: Cursor, first: 'text' | 'regex'): boolean {
  const delimiter = cursor.next();
  return cursor.until(delimiter, first) !== undefined && cursor.until(delimiter) !== undefined;
}

function readFlags(flags: string, cursor: Cursor, input: Stream): Claims[] | undefined {
  const claims: Claims[] = flags.includes('e') ? [code('sh', input)] : [];
  if (cursor.take(/w/y)) return [...claims, write(argument(cursor), { content: input, opensFirst: true })];
  return cursor.take(/(?=[\r\n;}#]|$)/y) === undefined ? undefined : claims;
}

function argument(cursor: Cursor): string {
  cursor.take(BLANKS);
  return cursor.take(REST_OF_LINE) ?? '';
}

function skip(cursor: Cursor, pattern: RegExp): Claims[] {
  cursor.take(pattern);
  return [];
}
