import { NUMBER, parseAccess, parseExpression, parseList, parsePrimary } from './parse-expressions.ts';
import { parseStatement } from './parse-statements.ts';
import { parseBareWord, parseVariable } from './parse-strings.ts';
import { DASH, type PowerShellScanner, Unreadable, WORD_END } from './scanner.ts';
import type { Argument, CommandNode, PowerShellNode, Stage } from './tree.ts';

const EXPRESSION_START = new RegExp(`[$([{@'"\\u2018-\\u201E+!,]|${DASH}`, 'y');
const VALUE_START = /[({'"\u2018-\u201E]|\$\(|@[({'"\u2018-\u201E]/y;
const COMMAND_END = /[\r\n;|&)}]|$/y;
const PARAMETER = new RegExp(`${DASH}[a-z_?][\\w-]*(?::|(?=${WORD_END.source}))`, 'iy');
const ASSIGNMENT = new RegExp(`(?:[+*/%]|${DASH}|\\?\\?)?=`, 'y');

/** Pipelines joined by `&&` and `||`, or an assignment. */
export function parseChain(scanner: PowerShellScanner): PowerShellNode {
  const first = parsePipeline(scanner);
  const [pipelines, operators] = [[first], [] as string[]];
  for (let found = scanner.take(/&&|\|\|/y); found; found = scanner.take(/&&|\|\|/y)) {
    operators.push(found);
    pipelines.push(parsePipeline(scanner.skipLines()));
  }
  return operators.length === 0 ? first : { type: 'chain', operators, pipelines };
}

function parsePipeline(scanner: PowerShellScanner): PowerShellNode {
  const stages: Stage[] = [];
  do {
    const redirects: Stage['redirects'][number][] = [];
    const isExpression = scanner.skipLines().sees(EXPRESSION_START) || scanner.sees(NUMBER);
    const node = isExpression ? parseExpression(scanner) : parseCommand(scanner, redirects);
    const operator = isExpression && scanner.take(ASSIGNMENT);
    if (operator) {
      if (stages.length > 0) throw scanner.surprise();
      return { type: 'assignment', target: node, operator, value: parseStatement(scanner.skipLines()) };
    }
    while (parseRedirect(scanner, redirects));
    stages.push({ node, redirects });
  } while (scanner.takeAhead(/\|(?!\|)/y));
  return { type: 'pipeline', stages };
}

function parseCommand(scanner: PowerShellScanner, redirects: Stage['redirects'][number][]): CommandNode {
  const start = scanner.position;
  const isInvoked = scanner.take(/&(?!&)|\.(?=[\s$({'"\u2018-\u201E])/y);
  const name = isInvoked ? parseValue(scanner.skipSpace()) : parseBareWord(scanner);
  const args: Argument[] = [];
  let end = scanner.position;
  while (!scanner.skipSpace().sees(COMMAND_END)) {
    if (scanner.take(/--%(?=\s)/y)) args.push(...verbatimArguments(scanner));
    else if (!parseRedirect(scanner, redirects)) args.push(parseArgument(scanner));
    end = scanner.position;
  }
  return { type: 'command', name, args, span: [start, end] };
}

function parseArgument(scanner: PowerShellScanner): Argument {
  const start = scanner.position;
  const parameter = scanner.take(PARAMETER);
  const hasValue = parameter === undefined || (parameter.endsWith(':') && !scanner.skipSpace().sees(COMMAND_END));
  const value = hasValue ? parseList(scanner, parseValue) : undefined;
  return { source: scanner.since(start).trim(), parameter: parameter?.slice(1).replace(/:$/, ''), value };
}

/** A word that starts with a quote or a bracket ends with it: `"a"\b` is two arguments. */
export function parseValue(scanner: PowerShellScanner): PowerShellNode {
  const start = scanner.position;
  if (scanner.take(/@[\w:]+/y)) {
    if (scanner.sees(WORD_END)) return { type: 'variable', name: scanner.since(start + 1) };
    scanner.position = start;
  }
  const primary = scanner.sees(VALUE_START) ? parsePrimary(scanner) : undefined;
  if (primary) return parseAccess(scanner, primary);
  const variable = parseVariable(scanner);
  if (variable && (scanner.sees(WORD_END) || scanner.sees(/\[|(?:\.|::)[\p{L}_$('"]/uy)))
    return parseAccess(scanner, variable);
  scanner.position = start;
  return parseBareWord(scanner);
}

function parseRedirect(scanner: PowerShellScanner, redirects: Stage['redirects'][number][]): boolean {
  if (scanner.skipSpace().sees('<')) throw new Unreadable('it has no < or <<, so pipe the text in', true);
  if (scanner.take(/[1-6*]>&[12]/y)) return true;
  const operator = scanner.take(/[1-6*]?>>?/y);
  if (operator) redirects.push({ operator, target: parseValue(scanner.skipSpace()) });
  return operator !== undefined;
}

/** After `--%` the line goes to the program as it is, but for `%NAME%`. */
function verbatimArguments(scanner: PowerShellScanner): Argument[] {
  const line = scanner.take(/(?:"[^"\r\n]*"?|&(?!&)|[^\r\n|&"])*/y) ?? '';
  return (line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((source) => {
    const pieces = source.replaceAll('"', '').split(/%(\w+)%/);
    const parts = pieces.map(
      (text, index): PowerShellNode => (index % 2 ? { type: 'variable', name: `env:${text}` } : { type: 'text', text }),
    );
    return { source, value: { type: 'template', parts } };
  });
}
