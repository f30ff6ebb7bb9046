import { awaitedValueStart } from './secrets/listings.ts';
import { isSecretName } from './secrets/names.ts';
import { isPlain } from './secrets/ordinary.ts';
import { unfinishedKeyStart } from './secrets/private-keys.ts';
import type { Secret } from './secrets/settings.ts';
import { findShapes } from './secrets/shapes.ts';
import { merge, type SecretSpan } from './secrets/span.ts';
import { findTokens } from './secrets/tokens.ts';
import { type Finder, labelledFinder, valueFinder } from './secrets/values.ts';
import { decoded, splitAtColours, unquoted, viewOf } from './secrets/views.ts';

export interface Redactor {
  /** For output, reasons and other prose. */
  redact(text: string): string;
  /**
   * For a command, a script or their input, which somebody will judge. A caller can name any text a secret, so away
   * from a secret's own place the shell's syntax and plain words stay in view.
   */
  redactCode(text: string): string;
  /** What `redactCode` hides, in order. */
  findInCode(text: string): readonly Pick<SecretSpan, 'start' | 'end'>[];
  /** The value of an environment variable. */
  redactVariable(name: string, value: string): string;
  /** For text that arrives in pieces: `write` holds back what may be the start of a secret, and `end` releases it. */
  stream(): { write(text: string): string; end(): string };
  /** A redactor that hides these values too. They come from a request or a workspace, and are not trusted. */
  with(secrets: readonly (Secret | string)[]): Redactor;
}

export const REDACTED = '[REDACTED]';

/** The longest secret that is still recognised when it arrives in pieces. */
const WINDOW = 16_384;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const DISGUISED = /[\\%^'"\x1b]|&[#a-z]|`[\r\n$]/i;
const SHELL_SYNTAX = /[\s'"`$;&|<>(){}[\]\\]/;
const SHELL_WORD = /[^\s'"`$;&|<>(){}[\]\\]+/g;
const OPTION_OR_PATH = /^[-/~.]|\/\.\./;

/** Hides the given values, which are the service's own, and whatever has the shape of a secret. */
export function createRedactor(secrets: readonly string[]): Redactor {
  return redactorOf(secrets.length > 0 ? [valueFinder(secrets, true)] : []);
}

function redactorOf(finders: readonly Finder[]): Redactor {
  const find = (text: string): SecretSpan[] => merge(findSecrets(text, finders));
  const redact = (text: string): string => conceal(text, find(text));
  const findInCode = (text: string): SecretSpan[] =>
    merge(findSecrets(text, finders).flatMap((span) => inCode(text, span)));
  const redactCode = (text: string): string => conceal(text, findInCode(text));

  const redactor: Redactor = {
    redact,
    redactCode,
    findInCode,
    redactVariable: (name, value) => redactAfter(`${name}=`, value, isSecretName(name) ? redact : redactCode),
    stream: () => streamOf(find),
    with(more) {
      if (more.length === 0) return redactor;
      const secrets = more.map((secret) => (typeof secret === 'string' ? { value: secret } : secret));
      const values = secrets.map(({ value }) => value);
      const labelled = labelledFinder(secrets);
      return redactorOf([...finders, valueFinder(values, false), ...(labelled ? [labelled] : [])]);
    },
  };
  return redactor;
}

/** Reads a value with what stands before it, because `--token` or `API_KEY=` may be all that marks a secret. */
export function redactAfter(label: string, value: string, redact: (text: string) => string): string {
  const redacted = redact(label + value);
  return redacted.startsWith(label) ? redacted.slice(label.length) : redact(value);
}

/** Shortens a text so that no secret loses what gives it away: shapes are hidden first, and no word is cut. */
export function shortenSafely(text: string, length: number): string {
  if (text.length <= length) return text;
  const safe = conceal(
    text,
    merge(findSecrets(text.slice(0, length + WINDOW), []).flatMap((span) => inCode(text, span))),
  );
  if (safe.length <= length) return safe;
  const kept = safe.slice(0, length + 1).replace(/(?:\[[A-Z]{0,8}|[A-Za-z\d]{1,64}|[\ud800-\udfff]{1,2}|.)$/s, '');
  return `${kept}…`;
}

function findSecrets(text: string, finders: readonly Finder[]): SecretSpan[] {
  if (text.length < 4) return [];
  let spans = findShapes(text);
  if (!DISGUISED.test(text)) {
    for (const finder of finders) spans = spans.concat(finder(text));
    return spans;
  }
  const given = viewOf(text);
  const read = decoded(given);
  if (read !== given) spans = spans.concat(findShapes(read.text).map(read.inSource));
  const split = read === given ? given : splitAtColours(given);
  if (split !== given) spans = spans.concat(findTokens(split.text).map(split.inSource));
  for (const view of read === given ? [given] : [given, read]) {
    const bare = unquoted(view);
    for (const finder of bare === view || view !== read ? finders : [findTokens, ...finders])
      spans = spans.concat(finder(bare.text).map(bare.inSource));
  }
  return spans;
}

/** Of a secret that may be a command in disguise, only the pieces that say nothing to a reader. */
function inCode(text: string, span: SecretSpan): SecretSpan[] {
  const found = text.slice(span.start, span.end);
  if (span.certain ?? !SHELL_SYNTAX.test(found)) return [span];
  return piecesOf(found, SHELL_WORD, span.start)
    .flatMap((piece) => (OPTION_OR_PATH.test(piece.text) ? piecesOf(piece.text, /[A-Za-z\d]+/g, piece.start) : piece))
    .filter((piece) => !isPlain(piece.text))
    .map(({ text, start }) => ({ clue: span.clue, start, end: start + text.length }));
}

function piecesOf(text: string, pattern: RegExp, offset: number): { text: string; start: number }[] {
  return Array.from(text.matchAll(pattern), (match) => ({ text: match[0], start: offset + match.index }));
}

function streamOf(find: (text: string) => SecretSpan[]): ReturnType<Redactor['stream']> {
  let held = '';
  function release(cut: number, spans: readonly SecretSpan[]): string {
    const released = conceal(
      held.slice(0, cut),
      spans.filter((span) => span.end <= cut),
    );
    held = held.slice(cut);
    return released;
  }
  return {
    write(text) {
      held += text;
      if (held.length < 2 * WINDOW && !/[\n\r]/.test(text)) return '';
      const spans = find(held);
      return release(safeCut(held, spans), spans);
    },
    end: () => release(held.length, find(held)),
  };
}

/** Releases whole lines, since only a private key or a listing spans several. An endless line is released but for its tail. */
function safeCut(text: string, spans: readonly SecretSpan[]): number {
  const lineStart = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
  const wanted = Math.min(lineStart, unfinishedKeyAt(text) ?? awaitedValueStart(text, lineStart) ?? lineStart);
  const cut = text.length - wanted < 2 * WINDOW ? wanted : text.length - WINDOW;
  const split = spans.find((span) => span.clue < cut && cut < span.end);
  if (split) return text.length - split.clue < 2 * WINDOW ? split.clue : split.end;
  const splitsCharacter = (text.codePointAt(cut - 1) ?? 0) > 0xffff;
  return splitsCharacter ? cut - 1 : cut;
}

/** A colour code may stand inside the key's header. */
function unfinishedKeyAt(text: string): number | undefined {
  const view = text.includes('\x1b') ? decoded(viewOf(text)) : viewOf(text);
  const start = unfinishedKeyStart(view.text);
  return start === undefined ? undefined : view.inSource({ clue: start, start, end: start + 1 }).start;
}

function conceal(text: string, spans: readonly SecretSpan[]): string {
  if (spans.length === 0) return text;
  let shown = '';
  let position = 0;
  for (const { start, end } of spans) {
    shown += text.slice(position, start) + REDACTED;
    position = end;
  }
  return shown + text.slice(position);
}
