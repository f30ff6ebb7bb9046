import { MAX_NESTING } from '@shellgate/protocol/plain';
import { TooComplex } from '../../machine/trace.ts';

export interface Redirect {
  readonly operator: string;
  readonly target: string;
}

export type CmdNode =
  | { readonly type: 'command'; readonly text: string; readonly redirects: readonly Redirect[] }
  | { readonly type: 'group'; readonly body: CmdNode; readonly redirects: readonly Redirect[] }
  | { readonly type: 'list'; readonly items: readonly { readonly operator: string; readonly node: CmdNode }[] }
  | { readonly type: 'if'; readonly branches: readonly CmdNode[] }
  | {
      readonly type: 'for';
      readonly options: string;
      readonly variable: string;
      readonly set: string;
      readonly body: CmdNode;
    };

const OPERAND = '(?:"[^"\\n]*"|[^\\s"&|<>^=()])+';
const IF = new RegExp(
  `if\\s+(?:/i\\s+)?(?:not\\s+)?(?:(?:exist|defined|errorlevel)\\s+${OPERAND}|${OPERAND}(?: *== *| +(?:equ|neq|lss|leq|gtr|geq) +)${OPERAND}) *`,
  'iy',
);
const FOR = /for((?: +(?:\/\w|"[^"\n]*"|[^\s"%&|<>^/][^\s"%&|<>^]*)){0,3}) +%(\S) +in *\(/iy;
const REDIRECT = /(?:(?<![^\s,;=])\d)?(?:>>?|<)/y;

/** Reads one statement at a time, since cmd fills in a statement's variables just before it runs it. */
export class CmdParser {
  private text = '';
  private position = 0;
  private depth = 0;
  private brackets = 0;

  /** `nextLine` gives each line with its variables filled in. */
  constructor(private readonly nextLine: () => string | undefined) {}

  statement(): CmdNode | undefined {
    return this.advance() ? this.list() : undefined;
  }

  private advance(): boolean {
    const line = this.nextLine();
    if (line !== undefined) [this.text, this.position] = [line, 0];
    return line !== undefined;
  }

  private match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text) ?? undefined;
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  private list(): CmdNode {
    if (++this.depth > MAX_NESTING) throw new TooComplex();
    const items = [];
    for (let operator: string | undefined = '&'; operator; ) {
      items.push({ operator, node: this.command() });
      operator = this.match(/\s*(&&?|\|\|?)/y)?.[1];
    }
    this.depth--;
    return { type: 'list', items };
  }

  private command(): CmdNode {
    this.match(/[\s@,;=]*/y);
    if (this.match(/rem(?:\s.*|$)/isy)) return { type: 'list', items: [] };
    if (this.match(/\(/y)) return this.group();
    if (this.match(IF)) return this.conditional();
    const [, options, variable] = this.match(FOR) ?? [];
    if (options === undefined || variable === undefined) return { type: 'command', ...this.words(this.brackets > 0) };
    const { text: set } = this.words(true);
    this.match(/\)\s*do\b/iy);
    return { type: 'for', options: options.trim(), variable, set: set.trim(), body: this.list() };
  }

  private group(): CmdNode {
    const items = [];
    this.brackets++;
    do items.push({ operator: '&', node: this.list() });
    while (!this.match(/\s*\)/y) && (this.position < this.text.length || this.advance()));
    this.brackets--;
    const redirects: Redirect[] = [];
    while (this.match(/\s*/y) && this.redirect(redirects));
    return { type: 'group', body: { type: 'list', items }, redirects };
  }

  private conditional(): CmdNode {
    const branches = [this.list()];
    if (this.match(/\s*else(?=[\s(])/iy)) branches.push(this.list());
    return { type: 'if', branches };
  }

  /** Up to the next operator, with carets taken out and quotes left in. */
  private words(endsAtBracket: boolean): { text: string; redirects: Redirect[] } {
    const redirects: Redirect[] = [];
    let text = '';
    for (;;) {
      if (this.redirect(redirects)) continue;
      if (this.match(/\^$/y) && this.advance()) text += this.match(/./sy)?.[0] ?? '';
      const piece = this.match(endsAtBracket ? /"[^"]*"?|\^.|[a-z]+|[^&|)]/isy : /"[^"]*"?|\^.|[a-z]+|[^&|]/isy)?.[0];
      if (piece === undefined) return { text, redirects };
      text += piece.startsWith('^') ? piece.slice(1) : piece;
    }
  }

  private redirect(redirects: Redirect[]): boolean {
    const operator = this.match(REDIRECT)?.[0];
    if (operator === undefined || this.match(/&\d/y)) return operator !== undefined;
    const target = this.match(/[\s,;=]*((?:"[^"]*"?|\^.|[^\s"&|<>),;=])*)/sy)?.[1] ?? '';
    redirects.push({ operator, target: target.replace(/"([^"]*)"?|\^(.)/gs, '$1$2') });
    return true;
  }
}
