import { TreeBuilder } from '../syntax/scope.ts';
import { child, lineAt, type ParserNode, parseWith } from '../syntax/syntax.ts';
import type { ParsedCode } from '../syntax/tree.ts';
import { statement } from './statements.ts';

/** Under another encoding, such as UTF-7, Python reads other code than the parser does. */
const OTHER_ENCODING = /^(.*\n)?[ \t\f]*#.{0,200}coding[:=](?![ \t]*(utf-?8|ascii|latin-?1))/i;
const MOST_REWORDINGS = 4;

/** Valid Python that the parser refuses, and the same in a form that it takes. Applied to a line with an error. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/\byield(?=\s*(\)|#|$))/, 'yield None'],
  [/(?<![\w.])(\d+)\.(?![\w.])/g, '$1.0'],
  [/(\bfor [\w, ]{0,80})\*(\w+)(?=[\w, ]{0,80} in )/, '$1$2'],
  [/^(\s*)with (.*) as (\([\w, ]+\)|\w+\.[\w.]+):\s*$/, '$1for $3 in [$2]:'],
  [/^(\s*with )\((.*\) as \w+:\s*)$/, '$1 0 or ($2'],
  [/(?<=^\s*case [\w.()|, ]*\w)\(\)/g, '(_)'],
];

export function parsePython(text: string): ParsedCode {
  // Loaded on first use: building the parser's tables takes longer than judging most commands.
  const { parser } = require('@lezer/python') as typeof import('@lezer/python');
  let source = `${text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')}\n`;
  let parsed = parseWith(parser, source);
  for (let round = 0; round < MOST_REWORDINGS && parsed.errors.length > 0; round++) {
    const plain = withoutBrackets(source, parsed.root);
    const reworded = plain === source ? reword(source, parsed.errors) : plain;
    if (reworded === source) break;
    source = reworded;
    parsed = parseWith(parser, source);
  }
  const builder = new TreeBuilder();
  const problem = lineAt(source, OTHER_ENCODING.test(source) ? 0 : parsed.errors[0]);
  return { body: statement(parsed.root, builder), scope: builder.scope, problem };
}

/** `with (a as b, c as d):` makes the parser lose count of the indentation. */
function withoutBrackets(source: string, root: ParserNode): string {
  let result = '';
  let position = 0;
  const visit = (node: ParserNode): void => {
    const [opening, closing] = [child(node, '('), child(node, ')')];
    if (node.name === 'WithStatement' && opening && closing && opening.from >= position) {
      const items = node.children.filter(({ from, to }) => from >= opening.to && to <= closing.from);
      result += `${source.slice(position, opening.from)} ${items
        .map(({ text }) => text)
        .join(' ')
        .replace(/,$/, '')}`;
      position = closing.to;
    }
    node.children.forEach(visit);
  };
  visit(root);
  return result + source.slice(position);
}

function reword(source: string, errors: readonly number[]): string {
  let end = -1;
  let next = 0;
  const lines = source.split('\n').map((line) => {
    end += line.length + 1;
    const first = next;
    while ((errors[next] ?? Number.POSITIVE_INFINITY) <= end) next++;
    return next === first || line.length > 400 ? line : rewordLine(line);
  });
  return lines.join('\n');
}

/** No string may change, as it could be a path. */
function rewordLine(line: string): string {
  const strings = (text: string): string => text.match(/"[^"]*"?|'[^']*'?/g)?.join() ?? '';
  return REWORDINGS.reduce((current, [pattern, replacement]) => {
    const changed = current.replace(pattern, replacement);
    return strings(changed) === strings(current) ? changed : current;
  }, line);
}
