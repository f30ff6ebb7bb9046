import type { Tree } from '@lezer/common';
import type { parser as anyParser } from '@lezer/python';

type LezerParser = typeof anyParser;

const DEEPEST = 400;
/** Reading on past errors is slow, so longer code must have none. */
export const LONGEST_WITH_ERRORS = 32_000;
const COMMENTS = new Set(['Comment', 'LineComment', 'BlockComment', 'Hashbang']);

export class TooMuch extends Error {}

/** A node of the parser's own tree. Keywords and punctuation are nodes too, named by their text. */
export interface ParserNode {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly text: string;
  readonly children: ParserNode[];
}

export const MISSING: ParserNode = { name: '', from: 0, to: 0, text: '', children: [] };

/** The tree without its comments, and the places where the parser lost its way. */
export function parseWith(parser: LezerParser, source: string): { root: ParserNode; errors: number[] } {
  const top: ParserNode = { ...MISSING, children: [] };
  const open = [top];
  const errors: number[] = [];
  treeOf(parser, source).iterate({
    enter({ name, from, to, type }) {
      if (type.isError) errors.push(from);
      if (open.length > DEEPEST) throw new TooMuch();
      const node = { name, from, to, text: source.slice(from, to), children: [] };
      if (!COMMENTS.has(name)) open.at(-1)?.children.push(node);
      open.push(node);
    },
    leave: () => void open.pop(),
  });
  return { root: top.children[0] ?? MISSING, errors };
}

function treeOf(parser: LezerParser, source: string): Tree {
  if (source.length <= LONGEST_WITH_ERRORS) return parser.parse(source);
  try {
    return parser.configure({ strict: true }).parse(source);
  } catch {
    throw new TooMuch();
  }
}

export function lineAt(source: string, position: number | undefined): string | undefined {
  if (position === undefined) return undefined;
  const start = position === 0 ? 0 : source.lastIndexOf('\n', position - 1) + 1;
  return (
    source
      .slice(start, position + 80)
      .trim()
      .split('\n', 1)[0] ?? ''
  );
}

export function child(node: ParserNode, name: string): ParserNode | undefined {
  return node.children.find((each) => each.name === name);
}

/** The runs of nodes between separators. */
export function split(nodes: readonly ParserNode[], isSeparator: (node: ParserNode) => boolean): ParserNode[][] {
  const groups: ParserNode[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}

export function splitAt(nodes: readonly ParserNode[], name: string): ParserNode[][] {
  return split(nodes, (node) => node.name === name);
}

/** What stands between a node's brackets. */
export function inside({ children }: ParserNode): ParserNode[] {
  return /^[([{]$/.test(children[0]?.name ?? '') ? children.slice(1, -1) : children;
}

/** Not a keyword, an operator or punctuation. */
export function isPhrase({ name }: ParserNode): boolean {
  return /^([A-Z⚠]|this$|super$|null$)/.test(name) && !name.endsWith('Op');
}
