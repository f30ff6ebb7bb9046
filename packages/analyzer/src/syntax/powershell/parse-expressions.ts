import { parseChain } from './parse-commands.ts';
import { parseBlock, parseStatement, parseStatements } from './parse-statements.ts';
import { parseString, parseVariable } from './parse-strings.ts';
import { DASH, type PowerShellScanner } from './scanner.ts';
import type { PowerShellNode } from './tree.ts';

export const NUMBER = /(?:0x[\da-f]+|(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)[dl]?(?:[kmgtp]b)?(?![\w\\])/iy;
const BINARY = new RegExp(`${DASH}[a-z]+|\\.\\.|\\?\\?(?!=)|(?:[+/%]|\\*(?!>)|${DASH})(?!=)|[?:](?=\\s)`, 'iy');
const UNARY = new RegExp(`${DASH}(?:b?not|join|[ci]?split)\\b|\\+\\+|${DASH}{1,2}|[+!,]`, 'iy');
const TYPE_NAME = /\[\s*[\w.+`]+(?:\[[\w.,\s[\]]{0,200}?\])?(?=\s*[\](])/y;
const OPERAND_START = /[$([{@'"\u2018-\u201E\d!]|-(?:\d|not\b)/iy;
const NAME = /[\p{L}\p{Nd}_]+/uy;

/** Precedence is not kept, as only `+` is ever worked out. Between a method's brackets a comma ends the expression. */
export function parseExpression(scanner: PowerShellScanner, allowsComma = true): PowerShellNode {
  const operand = (): PowerShellNode => (allowsComma ? parseList(scanner, parseUnary) : parseUnary(scanner));
  const operands = [operand()];
  const operators: string[] = [];
  for (let found = scanner.skipSpace().take(BINARY); found; found = scanner.skipSpace().take(BINARY)) {
    operators.push(found.toLowerCase());
    scanner.skipLines();
    operands.push(operand());
  }
  return operators.length === 0 && operands[0] ? operands[0] : { type: 'operation', operators, operands };
}

export function parseList(
  scanner: PowerShellScanner,
  parseItem: (scanner: PowerShellScanner) => PowerShellNode,
): PowerShellNode {
  const first = parseItem(scanner);
  const items = [first];
  while (scanner.skipSpace().take(',')) items.push(parseItem(scanner.skipLines()));
  return items.length === 1 ? first : { type: 'list', items };
}

/** What stands between round brackets, split at commas: a method's arguments, or a function's parameters. */
export function parseBracketed(scanner: PowerShellScanner): PowerShellNode[] {
  const items: PowerShellNode[] = [];
  if (scanner.takeAhead(')')) return items;
  do {
    const target = parseExpression(scanner.skipLines(), false);
    const value = scanner.takeAhead('=') && parseExpression(scanner.skipLines(), false);
    items.push(value ? { type: 'assignment', target, operator: '=', value } : target);
  } while (scanner.takeAhead(','));
  scanner.expect(')');
  return items;
}

function parseUnary(scanner: PowerShellScanner): PowerShellNode {
  return scanner.nested(() => {
    const operator = scanner.take(UNARY)?.toLowerCase();
    if (operator === undefined) return scanner.sees('[') ? parseTyped(scanner) : parsePostfix(scanner);
    const operand = parseUnary(scanner.skipLines());
    if (operator === ',') return { type: 'list', items: [operand] };
    return /^\W\W$/.test(operator)
      ? counted(operand)
      : { type: 'operation', operators: [operator], operands: [operand] };
  });
}

function parsePostfix(scanner: PowerShellScanner): PowerShellNode {
  const primary = parsePrimary(scanner);
  if (!primary) throw scanner.surprise();
  const node = parseAccess(scanner, primary);
  return scanner.take(/\+\+|--/y) ? counted(node) : node;
}

function counted(target: PowerShellNode): PowerShellNode {
  return { type: 'assignment', target, operator: '-=', value: { type: 'text', text: '1', isNumber: true } };
}

/** A type, a cast, or an attribute such as `[Parameter(Mandatory)]`. */
function parseTyped(scanner: PowerShellScanner): PowerShellNode {
  const name = scanner
    .take(TYPE_NAME)
    ?.slice(1)
    .trim()
    .toLowerCase()
    .replace(/^system\./, '');
  if (name === undefined) throw scanner.surprise();
  // Only constants are passed over, as an attribute may also hold a script block.
  const isAttribute = scanner.take(/\((?:[\w\s=,.-]|\$(?:true|false)\b|'[^']*'|"[^"$`]*")*\)/iy);
  scanner.expect(']');
  if (isAttribute) return parseUnary(scanner.skipLines());
  if (scanner.sees(/::|\./y)) return parseAccess(scanner, { type: 'type', name });
  const isCast = scanner.skipSpace().sees(OPERAND_START);
  return isCast ? { type: 'cast', name, operand: parseUnary(scanner) } : { type: 'type', name };
}

export function parsePrimary(scanner: PowerShellScanner): PowerShellNode | undefined {
  if (scanner.take('$(')) return parseStatements(scanner, ')');
  if (scanner.take('(')) {
    // Here a keyword is a command's name, and an assignment yields its value.
    const statement = scanner.nested(() => parseChain(scanner));
    scanner.expect(')');
    return statement;
  }
  if (scanner.take('@(')) return { type: 'list', items: [parseStatements(scanner, ')')] };
  if (scanner.take('@{')) return parseTable(scanner);
  if (scanner.take('{')) return parseBlock(scanner, '}');
  const number = scanner.take(NUMBER);
  if (number !== undefined) return { type: 'text', text: number, isNumber: true };
  return parseString(scanner) ?? parseVariable(scanner);
}

/** The members, calls and indexes that follow a value with no space between. */
export function parseAccess(scanner: PowerShellScanner, start: PowerShellNode): PowerShellNode {
  for (let target = start; ; ) {
    if (scanner.take(/\??\[/y)) {
      target = { type: 'index', target, index: parseExpression(scanner.skipLines()) };
      scanner.expect(']');
      continue;
    }
    const operator = scanner.take(/(?:::|\??\.)(?=[\p{L}_$('"])/uy);
    if (operator === undefined) return target;
    const text = scanner.take(NAME);
    const name: PowerShellNode | undefined = text === undefined ? parsePrimary(scanner) : { type: 'text', text };
    if (!name) throw scanner.surprise();
    const bracket = scanner.take(/[({]/y);
    const args =
      bracket === undefined ? undefined : bracket === '(' ? parseBracketed(scanner) : [parseBlock(scanner, '}')];
    target = { type: 'member', target, name, isStatic: operator === '::', args };
  }
}

function parseTable(scanner: PowerShellScanner): PowerShellNode {
  const entries: PowerShellNode[] = [];
  for (;;) {
    while (scanner.skipLines().take(';'));
    if (scanner.isAtEnd || scanner.sees('}')) break;
    if (!scanner.take(NAME)) entries.push(parseUnary(scanner));
    scanner.expect('=');
    entries.push(parseStatement(scanner.skipLines()));
  }
  scanner.expect('}');
  return { type: 'table', entries };
}
