import { ANY } from '../../words/word.ts';
import { unescaped } from '../syntax/escapes.ts';
import type { ParserNode } from '../syntax/syntax.ts';
import { type InlineNode, textNode } from '../syntax/tree.ts';

const OPENING = /^([a-z]*)('''|"""|'|")/i;

/** A string or f-string. `valueOf` reads the expression in a pair of braces. */
export function stringNode(node: ParserNode, expressionIn: (nodes: readonly ParserNode[]) => InlineNode): InlineNode {
  const [opening = '', prefix = '', quote = ''] = OPENING.exec(node.text) ?? [];
  const literal = (from: number, to: number): InlineNode => {
    const written = node.text.slice(from, to);
    const text = node.name === 'FormatString' ? written.replace(/([{}])\1/g, '$1') : written;
    return textNode(/r/i.test(prefix) ? text : unescaped(text, '\\'));
  };
  const parts: InlineNode[] = [];
  let position = opening.length;
  for (const field of fieldsOf(node)) {
    parts.push(literal(position, field.from - node.from), fieldNode(field, expressionIn));
    position = field.to - node.from;
  }
  const last = literal(position, node.text.length - quote.length);
  return parts.length === 0 ? last : { kind: 'template', parts: [...parts, last] };
}

function fieldsOf({ children }: ParserNode): ParserNode[] {
  return children.filter(({ name }) => name === 'FormatReplacement');
}

function fieldNode(field: ParserNode, expressionIn: (nodes: readonly ParserNode[]) => InlineNode): InlineNode {
  const nodes = field.children.slice(1, -1);
  const formats = nodes.filter(({ name }) => /^Format(Conversion|Spec|SelfDoc)$/.test(name));
  const value = expressionIn(nodes.filter((node) => !formats.includes(node)));
  if (formats.every(({ text }) => /^(:\d*(\.\d+)?[df]|!s)$/.test(text))) return value;
  const nested = formats.flatMap(fieldsOf).map((each) => fieldNode(each, expressionIn));
  return { kind: 'sequence', parts: [{ kind: 'template', parts: [value, ...nested] }, textNode(ANY)] };
}
