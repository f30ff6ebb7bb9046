import { MAX_NESTING } from '@shellgate/protocol/plain';
import { TooComplex } from '../../machine/trace.ts';

// PowerShell takes typographic quotes and dashes for plain ones.
export const SINGLE_QUOTE = /['\u2018-\u201B]/y;
export const DOUBLE_QUOTE = /["\u201C-\u201E]/y;
export const DASH = '[-\\u2013-\\u2015]';
/** What ends a bare word. */
export const WORD_END = /[\s\u0085{}();,|&]|$/y;

const SPACE = /[^\S\r\n]+|\u0085|`(?:\r\n?|\s)|<#.*?#>|#[^\r\n]*/sy;
const LINE_ENDS = /[\r\n]+/y;

/** Text that this parser does not read. `isMistake` when PowerShell certainly refuses it too. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly isMistake = false,
  ) {
    super(message);
  }
}

/** A position in the text. All patterns given to it are sticky. */
export class PowerShellScanner {
  position = 0;
  private depth = 0;

  constructor(readonly text: string) {}

  get isAtEnd(): boolean {
    return this.position >= this.text.length;
  }

  sees(wanted: RegExp | string): boolean {
    if (typeof wanted === 'string') return this.text.startsWith(wanted, this.position);
    wanted.lastIndex = this.position;
    return wanted.test(this.text);
  }

  take(wanted: RegExp | string): string | undefined {
    if (!this.sees(wanted)) return undefined;
    const start = this.position;
    this.position = typeof wanted === 'string' ? start + wanted.length : wanted.lastIndex;
    return this.since(start);
  }

  /** Looks on later lines too, and stays where it is if nothing is there. */
  takeAhead(wanted: RegExp | string): string | undefined {
    const start = this.position;
    const found = this.skipLines().take(wanted);
    if (found === undefined) this.position = start;
    return found;
  }

  expect(wanted: string): void {
    if (this.takeAhead(wanted) !== undefined) return;
    throw this.skipLines().isAtEnd ? new Unreadable(`missing ${wanted}`, true) : this.surprise();
  }

  since(start: number): string {
    return this.text.slice(start, this.position);
  }

  skipSpace(): this {
    while (this.take(SPACE));
    if (this.sees('<#')) throw new Unreadable('unterminated comment', true);
    return this;
  }

  skipLines(): this {
    while (this.skipSpace().take(LINE_ENDS));
    return this;
  }

  nested<Result>(parse: () => Result): Result {
    // A bracket opens a statement and an expression, and each counts.
    if (++this.depth > 2 * MAX_NESTING) throw new TooComplex();
    const result = parse();
    this.depth--;
    return result;
  }

  surprise(): Unreadable {
    return new Unreadable(`unexpected ${this.text.slice(this.position, this.position + 20) || 'end'}`);
  }
}
