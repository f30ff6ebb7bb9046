import {
  ANY,
  type Claims,
  code,
  endsUnknown,
  hasUnknown,
  network,
  read,
  type Stream,
  secret,
  setOf,
  unknown,
  write,
} from '../../spec/index.ts';
import { isSecretName } from '../../words/variables.ts';
import { type AwkToken, awkTokens } from './awk-tokens.ts';

const ENDS_STATEMENT = new Set([';', '\n', '{', '}']);
const ENDS_FILE_NAME = setOf('> >= == != && ||');
const COMPARES = setOf('== != ~');
const LOADS_OR_REDIRECTS = setOf('@ SYMTAB extension');
const LONGEST_EXPRESSION = 64;

/** What an awk program does beyond reading its input and printing. `input` is the text that it works on. */
export function readAwkProgram(text: string, input: Stream): Claims {
  const tokens = awkTokens(text);
  return tokens ? new AwkReader(tokens, input).read() : unknown('code', text);
}

/** Whether it may print: by saying so, or through a pattern that has no action. */
export function awkPrints(text: string): boolean {
  let depth = 0;
  let isInPattern = false;
  for (const token of /^\s*0\s*$/.test(text) ? [] : (awkTokens(text) ?? [])) {
    const symbol = token.kind === 'string' ? '' : token.text;
    if (symbol === 'print' || symbol === 'printf' || (isInPattern && /^[;\n]$/.test(symbol))) return true;
    if (symbol === '{' || symbol === '}') depth += symbol === '{' ? 1 : -1;
    isInPattern = depth === 0 && !ENDS_STATEMENT.has(symbol);
  }
  return isInPattern;
}

/** To gawk, some file names are network connections. */
export function awkFile(path: string, access: 'read' | 'send', claims: Claims): Claims {
  const host = /^\/inet[46]?\/\w+\/[^/]*\/([\w.-]*)/.exec(path)?.[1];
  return path.startsWith('/inet') ? network(host || '*', access) : claims;
}

class AwkReader {
  private depth = 0;
  /** The depth of brackets at which `>` redirects a print, and `<` a getline. Anywhere else they compare. */
  private printDepth: number | undefined;
  private readonly getlineDepths = new Set<number>();

  constructor(
    private readonly tokens: readonly AwkToken[],
    private readonly input: Stream,
  ) {}

  read(): Claims {
    return this.tokens.map((_, index) => {
      this.follow(this.at(index));
      return this.claimsAt(index);
    });
  }

  /** The name or symbol there. */
  private at(index: number): string {
    const token = this.tokens[index];
    if (!token) return '\n';
    return token.kind === 'string' ? '' : token.text;
  }

  private follow(text: string): void {
    if (text === '(' || text === '[') this.depth++;
    else if (text === ')' || text === ']') this.getlineDepths.delete(this.depth--);
    else if (text === 'print' || text === 'printf') this.printDepth = this.depth;
    else if (text === 'getline') this.getlineDepths.add(this.depth);
    else if (ENDS_STATEMENT.has(text)) {
      this.printDepth = undefined;
      this.getlineDepths.clear();
    }
  }

  private claimsAt(index: number): Claims {
    const text = this.at(index);
    if (text === 'system') return this.run(this.at(index + 1) === '(' ? this.valueFrom(index + 2) : ANY);
    if (text === '|' || text === '|&') {
      const command = this.at(index + 1) === 'getline' ? this.valueBefore(index) : this.valueFrom(index + 1);
      return awkFile(command, 'send', this.run(command));
    }
    if ((text === '>' || text === '>>') && this.printDepth === this.depth) {
      const path = this.valueFrom(index + 1);
      return awkFile(path, 'send', write(path, { content: this.input }));
    }
    if (text === '<' && this.getlineDepths.delete(this.depth)) {
      const path = this.valueFrom(index + 1, ENDS_FILE_NAME);
      return path !== '-' && awkFile(path, 'read', read(path));
    }
    if (text === 'ENVIRON') return this.variableAt(index);
    const choosesFiles = text === 'ARGV' && !this.isComparedEntry(index);
    return (choosesFiles || LOADS_OR_REDIRECTS.has(text)) && unknown('code', text);
  }

  private isComparedEntry(index: number): boolean {
    const after = this.at(index + 4);
    if (this.at(index + 1) !== '[' || this.at(index + 3) !== ']') return false;
    return COMPARES.has(after) || (COMPARES.has(this.at(index - 1)) && /^([){\n]|&&|\|\|)$/.test(after));
  }

  private run(command: string): Claims {
    return code('sh', hasUnknown(command) ? { ...this.input, text: command } : command, { stdin: this.input });
  }

  private variableAt(index: number): Claims {
    const name = this.at(index + 1) === '[' && this.at(index + 3) === ']' ? this.stringAt(index + 2) : ANY;
    if (hasUnknown(name)) return secret('show', 'the environment');
    if (this.at(index + 4) === '=') return unknown('code', `ENVIRON["${name}"]`);
    return isSecretName(name) && secret('show', `$${name}`);
  }

  private stringAt(index: number): string {
    const token = this.tokens[index];
    return token?.kind === 'string' ? token.text : ANY;
  }

  /** Strings side by side are joined. Anything else in an expression is unknown text. */
  private valueFrom(start: number, ends?: ReadonlySet<string>): string {
    let value = '';
    let depth = 0;
    for (let index = start; index < start + LONGEST_EXPRESSION; index++) {
      const text = this.at(index);
      if (depth === 0 && (text === ')' || ENDS_STATEMENT.has(text) || ends?.has(text))) return value || ANY;
      if (text === '(' || text === ')') depth += text === '(' ? 1 : -1;
      else if (this.tokens[index]?.kind === 'symbol' && text !== '$') return ANY;
      else if (this.stringAt(index) !== ANY || !endsUnknown(value)) value += this.stringAt(index);
    }
    return ANY;
  }

  private valueBefore(index: number): string {
    const before = this.at(index - 2);
    return before === '(' || ENDS_STATEMENT.has(before) ? this.stringAt(index - 1) : ANY;
  }
}
