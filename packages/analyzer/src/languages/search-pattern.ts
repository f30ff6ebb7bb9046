// Tells whether a search's pattern may match a line. The pattern is untrusted, so it never becomes a RegExp, which
// could backtrack without end: sets of positions are followed instead. What is not understood matches.

export type PatternSyntax = 'basic' | 'extended' | 'fixed';

/** From the places in a line where a match may go on, to those where it may go on afterwards. */
type Matcher = (line: string, places: readonly number[]) => readonly number[];

const TOKEN =
  /\[\^?\]?(?:\[:\w+:\]|\\\]|[^\]])*\]|\\[pPx]\{\w+\}|\\?\{\d*,?\d*\\?\}|\(\?(?:[a-z]*[:)]|<?[=!]|P?<\w+>)|\\?./gs;
const CLASSES: Readonly<Record<string, string>> = {
  alpha: 'a-zA-Z',
  digit: '0-9',
  alnum: 'a-zA-Z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  xdigit: '0-9a-fA-F',
  space: '\\s',
  blank: ' \\t',
};
const LONGEST_PATTERN = 2000;
const MOST_REPEATS = 64;
const STEPS = 2_000_000;

class NotUnderstood extends Error {}

export function patternMatcher(pattern: string, syntax: PatternSyntax, ignoreCase: boolean): (line: string) => boolean {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const patterns = pattern.split('\n');
  if (syntax === 'fixed' || !/[\\^$.*+?|()[{]/.test(pattern))
    return (line) => patterns.some((each) => fold(line).includes(fold(each)));
  let matchers: Matcher[] | undefined;
  return (line) => {
    try {
      matchers ??= patterns.map((each) =>
        new PatternReader(each, syntax, ignoreCase || /\(\?[a-z]*i/.test(each)).read(),
      );
      const everywhere = Array.from({ length: line.length + 1 }, (_, place) => place);
      return matchers.some((matcher) => matcher(line, everywhere).length > 0);
    } catch (error) {
      if (error instanceof NotUnderstood || error instanceof SyntaxError) return true;
      throw error;
    }
  };
}

class PatternReader {
  /** In the extended syntax, last first. */
  private readonly tokens: string[];
  private stepsLeft = STEPS;

  constructor(
    pattern: string,
    syntax: PatternSyntax,
    private readonly ignoreCase: boolean,
  ) {
    if (pattern.length > LONGEST_PATTERN) throw new NotUnderstood();
    const tokens = pattern.match(TOKEN) ?? [];
    this.tokens = (syntax === 'basic' ? tokens.flatMap(fromBasic) : tokens).reverse();
  }

  read(): Matcher {
    const matcher = this.alternatives();
    if (this.tokens.length > 0) throw new NotUnderstood();
    return matcher;
  }

  private alternatives(): Matcher {
    const choices = [this.sequence()];
    while (this.takes(/^\|$/)) choices.push(this.sequence());
    return (line, places) => [...new Set(choices.flatMap((choice) => choice(line, places)))];
  }

  private sequence(): Matcher {
    const steps: Matcher[] = [];
    for (let token = this.takes(/^[^|)]/); token; token = this.takes(/^[^|)]/)) {
      if (/^(\^|\$|\\[b<>B])$/.test(token) && /^[*+?{]/.test(this.tokens.at(-1) ?? '')) throw new NotUnderstood();
      let step = this.atom(token);
      for (let count = this.takes(/^([*+?]|\{.+)$/); count; count = this.takes(/^([*+?]|\{.+)$/))
        step = repeated(step, count);
      steps.push(step);
    }
    return (line, places) =>
      steps.reduce((reached, step) => (reached.length > 0 ? step(line, reached) : reached), places);
  }

  private atom(token: string): Matcher {
    if (/^\(\?.*\)$/.test(token)) return (_, places) => places;
    if (token.startsWith('(')) {
      const inner = this.alternatives();
      if (!this.takes(/^\)$/)) throw new NotUnderstood();
      // What a look-around asks for only narrows the match.
      return /[=!]$/.test(token) ? (_, places) => places : inner;
    }
    // Programs differ on a repetition of nothing.
    if (/^(\\[1-9pPxQuk0]|[*+?]|\{.)/.test(token)) throw new NotUnderstood();
    if (/^\\[KAzZ`']/.test(token)) return (_, places) => places;
    const source = sourceOf(token);
    const test = new RegExp(source, this.ignoreCase ? 'iys' : 'ys');
    return (line, places) => {
      this.stepsLeft -= places.length;
      if (this.stepsLeft < 0) throw new NotUnderstood();
      const reached: number[] = [];
      for (const place of places) {
        test.lastIndex = place;
        if (test.test(line)) reached.push(test.lastIndex);
      }
      return reached;
    };
  }

  private takes(wanted: RegExp): string | undefined {
    return wanted.test(this.tokens.at(-1) ?? '') ? this.tokens.pop() : undefined;
  }
}

/** In the basic syntax, a backslash makes these special and not plain. So do their places for `^` and `$`. */
function fromBasic(token: string, index: number, tokens: readonly string[]): string[] {
  if (/^\\[(){|+?]/.test(token) && token !== '\\{') return [token.replaceAll('\\', '')];
  if (/^[(){}|+?]/.test(token))
    return [...token].map((character) => (/\w/.test(character) ? character : `\\${character}`));
  const isPlain =
    (token === '^' && !/^(\\[(|]|)$/.test(tokens[index - 1] ?? '')) ||
    (token === '$' && !/^(\\[)|]|)$/.test(tokens[index + 1] ?? ''));
  return [isPlain ? `\\${token}` : token];
}

/** One character, or one boundary, in JavaScript's syntax. */
function sourceOf(token: string): string {
  if (token === '\\<' || token === '\\>') return '\\b';
  if (token.length === 1) return /[{[\\]/.test(token) ? `\\${token}` : token;
  if (!token.startsWith('[')) return token;
  // In brackets, a backslash escapes for some programs and is itself for others.
  if (token.includes('\\]')) throw new NotUnderstood();
  if (token.includes('\\'))
    return token[1] === '^' ? '.' : `(?:${inBrackets(token)}|${inBrackets(token.replaceAll('\\', '\\\\'))})`;
  return inBrackets(token);
}

function inBrackets(token: string): string {
  return token.replace(/^(\[\^?)\]/, '$1\\]').replace(/\[:(\w+):\]/g, (_, name) => CLASSES[name] ?? '\\s\\S');
}

/** An upper limit above one is ignored, which can only match more. */
function repeated(step: Matcher, count: string): Matcher {
  const least = count === '+' ? 1 : Math.min(Number(/\d*/.exec(count.slice(1))?.[0]), MOST_REPEATS);
  return (line, places) => {
    let next = places;
    for (let done = 0; done < least && next.length > 0; done++) next = step(line, next);
    const reached = new Set(next);
    do {
      next = step(line, next).filter((place) => !reached.has(place));
      for (const place of next) reached.add(place);
    } while (next.length > 0 && count !== '?');
    return [...reached];
  };
}
