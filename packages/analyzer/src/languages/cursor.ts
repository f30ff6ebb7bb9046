const NAMED_CLASS = /\[([:.=])[^\]\n]{1,16}\1\]/y;

/** A position in a small language's text, which only moves forward. */
export class Cursor {
  private position = 0;

  constructor(private readonly text: string) {}

  get isAtEnd(): boolean {
    return this.position >= this.text.length;
  }

  next(): string {
    return this.text.charAt(this.position++);
  }

  /** What a sticky pattern matches here. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text)?.[0];
    this.position += found?.length ?? 0;
    return found;
  }

  /** The text up to an unescaped delimiter, which is passed. Undefined when there is none. */
  until(delimiter: string, kind: 'text' | 'regex' = 'text'): string | undefined {
    const start = this.position;
    while (!this.isAtEnd) {
      const character = this.next();
      if (character === delimiter) return this.text.slice(start, this.position - 1);
      if (character === '\n' && kind === 'regex') return undefined;
      if (character === '\\') this.position++;
      else if (character === '[' && kind === 'regex') this.skipBrackets();
    }
    return undefined;
  }

  private skipBrackets(): void {
    this.take(/\^?\]?/y);
    while (!this.isAtEnd) {
      if (this.take(NAMED_CLASS) === undefined && this.next() === ']') return;
    }
  }
}
