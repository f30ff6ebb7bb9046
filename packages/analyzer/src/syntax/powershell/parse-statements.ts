import { parseChain, parseValue } from './parse-commands.ts';
import { parseBracketed } from './parse-expressions.ts';
import { parseVariable } from './parse-strings.ts';
import { type PowerShellScanner, Unreadable } from './scanner.ts';
import type { Block, PowerShellNode } from './tree.ts';

const KEYWORD =
  /(?:if|foreach|for|while|do|switch|try|trap|function|filter|begin|process|end|clean|return|throw|exit|break|continue|class|enum|using|data|workflow|configuration|dynamicparam)(?=[\s({;})]|$)/iy;
const STATEMENT_END = /[\r\n;)}]|&(?!&)|$/y;
const NOTHING: PowerShellNode = { type: 'statements', body: [] };

/** A script, or what stands between braces. The opening one has been read. */
export function parseBlock(scanner: PowerShellScanner, closing?: '}'): Block {
  const hasParameters = scanner.takeAhead(/(?:\[CmdletBinding\([\w\s=,]*\)\]\s*)?param\s*\(/iy);
  const parameters = hasParameters ? parseBracketed(scanner) : [];
  return { type: 'block', parameters, body: parseStatements(scanner, closing) };
}

export function parseStatements(scanner: PowerShellScanner, closing?: '}' | ')'): PowerShellNode {
  const body: PowerShellNode[] = [];
  for (;;) {
    while (scanner.skipLines().take(';'));
    if (scanner.isAtEnd || (closing && scanner.sees(closing))) break;
    const endsWithBrace = scanner.sees(KEYWORD);
    body.push(parseStatement(scanner));
    if (!endsWithBrace && !scanner.skipSpace().sees(STATEMENT_END)) throw scanner.surprise();
    if (!endsWithBrace) scanner.take('&');
  }
  if (closing) scanner.expect(closing);
  return { type: 'statements', body };
}

export function parseStatement(scanner: PowerShellScanner): PowerShellNode {
  return scanner.nested(() => {
    scanner.take(/:\w+\s+(?=for|while|do|switch)/iy);
    const keyword = scanner.take(KEYWORD)?.toLowerCase();
    return keyword === undefined ? parseChain(scanner) : parseKeyword(scanner, keyword);
  });
}

function parseKeyword(scanner: PowerShellScanner, keyword: string): PowerShellNode {
  switch (keyword) {
    case 'if': {
      const branches = [condition(scanner), braces(scanner)];
      while (scanner.takeAhead(/elseif(?=[\s(])/iy)) branches.push(condition(scanner), braces(scanner));
      if (scanner.takeAhead(/else(?=[\s{])/iy)) branches.push(braces(scanner));
      return { type: 'branches', branches };
    }
    case 'try': {
      const branches = [braces(scanner)];
      while (scanner.takeAhead(/(?:catch[\w\s.,[\]]*|finally\s*)(?=\{)/iy)) branches.push(braces(scanner));
      return { type: 'branches', branches };
    }
    case 'for':
    case 'while':
      return { type: 'loop', body: { type: 'branches', branches: [condition(scanner), braces(scanner)] } };
    case 'do': {
      const body = braces(scanner);
      if (!scanner.takeAhead(/while|until/iy)) throw scanner.surprise();
      return { type: 'loop', body: { type: 'branches', branches: [body, condition(scanner)] } };
    }
    case 'foreach':
      return parseForeach(scanner);
    case 'switch':
      return parseSwitch(scanner);
    case 'function':
    case 'filter':
      return parseFunction(scanner);
    case 'trap':
      scanner.expect('{');
      return { type: 'table', entries: [parseBlock(scanner, '}')] };
    case 'begin':
    case 'process':
    case 'end':
    case 'clean':
      return { type: 'loop', body: braces(scanner) };
    case 'break':
    case 'continue':
      scanner.skipSpace().take(/\w+/y);
      return NOTHING;
    case 'return':
    case 'throw':
    case 'exit':
      return scanner.skipSpace().sees(/[\r\n;)}]|$/y) ? NOTHING : parseChain(scanner);
    default:
      throw new Unreadable(`the keyword ${keyword}`);
  }
}

function condition(scanner: PowerShellScanner): PowerShellNode {
  scanner.expect('(');
  return { type: 'cast', name: 'void', operand: pipelinesToBracket(scanner) };
}

/** One, or the three of a `for`. A keyword is a command's name here. */
function pipelinesToBracket(scanner: PowerShellScanner): PowerShellNode {
  const body: PowerShellNode[] = [];
  while (!scanner.skipLines().sees(/\)|$/y)) if (!scanner.take(';')) body.push(parseChain(scanner));
  scanner.expect(')');
  return { type: 'statements', body };
}

function braces(scanner: PowerShellScanner): PowerShellNode {
  scanner.expect('{');
  return parseStatements(scanner, '}');
}

function parseForeach(scanner: PowerShellScanner): PowerShellNode {
  scanner.expect('(');
  const variable = parseVariable(scanner.skipLines());
  if (variable?.type !== 'variable' || !scanner.takeAhead(/in\b/iy)) throw scanner.surprise();
  const each = { name: variable.name, of: pipelinesToBracket(scanner) };
  return { type: 'loop', each, body: braces(scanner) };
}

function parseSwitch(scanner: PowerShellScanner): PowerShellNode {
  while (scanner.takeAhead(/-(?:regex|wildcard|exact|casesensitive)\b/iy));
  scanner.expect('(');
  const each = { name: '_', of: pipelinesToBracket(scanner) };
  const branches: PowerShellNode[] = [];
  scanner.expect('{');
  while (!scanner.takeAhead('}')) {
    branches.push({ type: 'cast', name: 'void', operand: parseValue(scanner.skipLines()) }, braces(scanner));
    scanner.takeAhead(';');
  }
  return { type: 'loop', each, body: { type: 'branches', branches } };
}

function parseFunction(scanner: PowerShellScanner): PowerShellNode {
  const name = scanner.takeAhead(/[\w:.-]+/y);
  if (name === undefined) throw scanner.surprise();
  const parameters = scanner.takeAhead('(') ? parseBracketed(scanner) : [];
  scanner.expect('{');
  const block = parseBlock(scanner, '}');
  return {
    type: 'function',
    name: name.toLowerCase().replace(/^\w+:/, ''),
    block: { ...block, parameters: [...parameters, ...block.parameters] },
  };
}
