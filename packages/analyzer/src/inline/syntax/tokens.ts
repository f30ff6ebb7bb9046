/** The code is too deep, or takes too much work, to be followed. */
export class TooMuch extends Error {}

export interface Token {
  /** A keyword's or an operator's own text. Otherwise a kind, such as `name`, `number` or `string`. */
  readonly type: string;
  /** Of a string, its value. */
  readonly text: string;
  readonly from: number;
  /** Of an opening bracket, the index of the token that closes it. Otherwise 0. */
  closer: number;
}

/** A `field` is the brace that opens an expression inside a string. */
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}', field: '}' }));

/** Collects tokens, and pairs their brackets so that a parser can look past them. */
export class TokenList {
  readonly tokens: Token[] = [];
  /** The brackets that are still open, outermost first. */
  readonly open: Token[] = [];
  position = 0;
  private awaited: string | undefined;

  constructor(readonly source: string) {}

  /** Moves past what a sticky pattern matches here. The pattern must match any text, if only with nothing. */
  take(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (!match) throw new TooMuch();
    this.position = pattern.lastIndex;
    return match;
  }

  add(type: string, text = '', from = this.position - text.length): void {
    const token = { type, text, from, closer: 0 };
    if (type === this.awaited) {
      (this.open.pop() ?? token).closer = this.tokens.length;
      this.awaited = CLOSERS.get(this.open.at(-1)?.type ?? '');
    } else if (CLOSERS.has(type)) {
      this.open.push(token);
      this.awaited = CLOSERS.get(type);
    }
    this.tokens.push(token);
  }
}
