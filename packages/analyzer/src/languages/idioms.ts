import { setOf, TOKEN } from '../words/word.ts';
import { Cursor } from './cursor.ts';

export type OneLinerLanguage = 'perl' | 'ruby' | 'php';

const SHARED_WORDS = 'print printf sprintf if else while and or exit length reverse join split sort';
const HARMLESS_WORDS: Readonly<Record<OneLinerLanguage, string>> = {
  perl: `say unless elsif until for foreach not next last my local undef defined BEGIN END eq ne lt gt le ge cmp x chomp chop
    lc uc lcfirst ucfirst substr index rindex map grep keys values exists push pop shift unshift scalar abs int sqrt hex oct
    ord chr eof die warn STDERR STDOUT localtime gmtime`,
  ruby: `puts p pp unless elsif end do then not next nil true false BEGIN END RUBY_VERSION RUBY_PLATFORM STDIN gets read lines
    each each_line map select reject upcase downcase capitalize strip chomp chars size count first last uniq sum min max
    sub gsub tr to_i to_f to_s inspect times include start_with end_with empty Time now JSON parse pretty_generate`,
  php: `echo true false null foreach as array var_dump print_r json_encode json_decode strlen strtoupper strtolower trim count
    implode explode str_replace substr date time md5 sha1 phpversion ini_get extension_loaded function_exists class_exists
    get_loaded_extensions PHP_VERSION PHP_EOL PHP_OS PHP_INT_MAX`,
};

/** Not those that hold the environment, the files to open, or where a copy goes. */
const VARIABLE = new RegExp(
  String.raw`(\$#?|@|%)(?!ENV|ARGV|INC|SIG|_[A-Z]|GLOBALS)[\w${TOKEN}]+(?![\w':])|\$[.&/\\,]|<(STDIN)?>`,
  'y',
);
const NUMBER = new RegExp(String.raw`[\d${TOKEN}][\d_${TOKEN}]*(\.\d+)?`, 'y');
const AFTER_A_VALUE = /\s*\/(?=\s)|\/(?=[\d$(])|\s*(<=>|<=?(?!<)|\*\*?|%(?=[\s\d])|\?(?=\s))|\+\+|--|[?!](?=[(\s;]|$)/y;
const OPERATOR = /&&|\|\||=~|!~|-(?![a-zA-Z>])|[+=!>.,;:({[|]/y;
const SIMPLE_FIELD = /\$\{\w+\}(?![[{])|\$\w+(\[-?\d+\]|\{\$?\w+\})(?![[{]|->)/g;
/** Code can run inside a string or a pattern. */
const RUNS_CODE = /[$@][\w:$#']{0,80}\s{0,80}(->)?[[{]|#\{|\{\$|\((\?\??|\*)\{|[$@%]\W?(ENV|_ENV|_SERVER)/;
const CLOSERS: Readonly<Record<string, string>> = { '{': '}', '(': ')', '[': ']', '<': '>' };

/** Whether the code is made only of parts that compute and print. There is no parser, so any doubt is a no. */
export function isPlainIdiom(source: string, language: OneLinerLanguage): boolean {
  const words = setOf(`${SHARED_WORDS} ${HARMLESS_WORDS[language]}`);
  const cursor = new Cursor(source);
  let last: Last | undefined = 'operator';
  while (last && !cursor.isAtEnd) last = step(cursor, last, language, words);
  return last !== undefined;
}

/** After a closing brace, a slash may divide or start a pattern. */
type Last = 'value' | 'operator' | 'brace';

function step(cursor: Cursor, last: Last, language: OneLinerLanguage, words: ReadonlySet<string>): Last | undefined {
  if (last === 'value' && language === 'php' && cursor.take(/\s*\(/y)) return undefined;
  if (last === 'value') {
    const operator = cursor.take(AFTER_A_VALUE);
    if (operator) return /^(\+\+|--)$/.test(operator) ? 'value' : 'operator';
  }
  if (cursor.take(/\s+/y)) return last;
  if (cursor.take(VARIABLE) ?? cursor.take(NUMBER) ?? cursor.take(/[)\]]/y)) return 'value';
  if (cursor.take(/\}/y)) return 'brace';
  if (cursor.take(/'/y)) return cursor.until("'") === undefined ? undefined : 'value';
  if (cursor.take(/"/y)) return isInert(cursor.until('"')) ? 'value' : undefined;
  const quoted = language === 'perl' ? cursor.take(/(s|tr|y|m)(?=[^\w\s=)}])/y) : undefined;
  if (quoted ?? (last === 'operator' && language !== 'php' && cursor.take(/(?=\/)/y) === ''))
    return isPlainPattern(cursor, quoted ?? 'm', language) ? 'value' : undefined;
  const word = cursor.take(/[A-Za-z_]\w*(?![\w']|::)/y);
  if (word === undefined) return cursor.take(OPERATOR) ? 'operator' : undefined;
  // In Ruby a word may be a variable, after which a slash divides.
  if (language === 'ruby' && !/^(if|unless|and|or)$/.test(word))
    return words.has(word) || word.length === 1 ? 'brace' : undefined;
  return words.has(word) ? 'operator' : undefined;
}

function isPlainPattern(cursor: Cursor, operator: string, language: OneLinerLanguage): boolean {
  const opening = cursor.next();
  const first = part(cursor, opening);
  const second = operator === 'm' ? '' : part(cursor, opening in CLOSERS ? cursor.next() : opening);
  const flags = cursor.take(/[a-z]*/y) ?? '';
  if (!isInert(first) || second === undefined) return false;
  // With `e` the replacement is code. It holds no further substitution, so the reading stays linear.
  if (flags.includes('e')) return !/e.*e/.test(flags) && !/\bs\W/.test(second) && isPlainIdiom(second, language);
  return isInert(second);
}

/** Brackets nest as delimiters, which is not followed. */
function part(cursor: Cursor, opening: string): string | undefined {
  const text = /[\s\\]/.test(opening) ? undefined : cursor.until(CLOSERS[opening] ?? opening);
  return opening in CLOSERS && text?.replace(/\\./gs, '').includes(opening) ? undefined : text;
}

function isInert(text: string | undefined): boolean {
  if (text === undefined) return false;
  const unescaped = text.replace(/\\c?./gs, (sequence) => (sequence.startsWith('\\c') ? '#{' : '_'));
  return !/\$\{?ENV/.test(unescaped) && !RUNS_CODE.test(unescaped.replace(SIMPLE_FIELD, '_'));
}
