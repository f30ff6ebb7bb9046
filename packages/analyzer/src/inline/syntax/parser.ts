import { TreeBuilder } from './scope.ts';
import { type Token, TooMuch } from './tokens.ts';
import { type InlineNode, type ParsedCode, UNFOLLOWED } from './tree.ts';

const DEEPEST = 200;

/**
 * A position among tokens. At a token that does not fit, a parser notes the place and reads on, so that the code comes
 * out as not understood and whatever stands beside the error is still seen.
 */
export class Parser extends TreeBuilder {
  token: Token;
  index = 0;
  private readonly end: Token;
  private errorAt: number | undefined;
  private depth = 0;

  constructor(
    readonly source: string,
    private readonly tokens: readonly Token[],
  ) {
    super();
    this.end = { type: 'end', text: '', from: source.length, closer: 0 };
    this.token = tokens[0] ?? this.end;
  }

  at(index: number): Token {
    return this.tokens[index] ?? this.end;
  }

  peek(): Token {
    return this.at(this.index + 1);
  }

  is(type: string): boolean {
    return this.token.type === type;
  }

  /** A word that is a keyword only in some places. */
  isWord(text: string): boolean {
    return this.token.type === 'name' && this.token.text === text;
  }

  next(): Token {
    const { token } = this;
    this.token = this.tokens[++this.index] ?? this.end;
    return token;
  }

  accept(type: string): boolean {
    if (this.token.type !== type) return false;
    this.next();
    return true;
  }

  expect(type: string): void {
    if (this.token.type === type) this.next();
    else this.fail();
  }

  identifier(): string {
    if (this.is('name')) return this.next().text;
    this.fail();
    return '';
  }

  fail(from = this.token.from): InlineNode {
    this.errorAt ??= from;
    return UNFOLLOWED;
  }

  /** Whether the bracket at hand holds such a token, other than in an inner bracket. */
  holds(type: string): boolean {
    for (let index = this.index + 1; index < this.token.closer; index++) {
      const inner = this.at(index);
      if (inner.type === type) return true;
      if (inner.closer > 0) index = inner.closer;
    }
    return false;
  }

  /** Entries with commas between them, and the bracket that ends them. */
  list<Entry>(closer: string, entry: (parser: this) => Entry): Entry[] {
    const entries: Entry[] = [];
    while (this.token.type !== closer) {
      entries.push(entry(this));
      if (!this.accept(',')) break;
    }
    this.expect(closer);
    return entries;
  }

  /** Each is paired with a call of `leave`. */
  enter(): void {
    if (++this.depth > DEEPEST) throw new TooMuch();
  }

  leave<Result>(result: Result): Result {
    this.depth--;
    return result;
  }

  finish(body: InlineNode): ParsedCode {
    return { body, scope: this.scope, problem: lineAt(this.source, this.errorAt) };
  }
}

/** The line of an error. For one at the very end, that is the last line that holds something. */
export function lineAt(source: string, position: number | undefined): string | undefined {
  if (position === undefined) return undefined;
  const before = source.slice(0, position + 1).trimEnd();
  const [line = ''] = source.slice(before.lastIndexOf('\n') + 1, position + 80).split('\n', 1);
  return line.trim();
}
