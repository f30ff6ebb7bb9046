import type { Tree } from '@lezer/common';
import type { parser as javascriptParser } from '@lezer/javascript';
import { TooMuch } from '../syntax/tokens.ts';

type LezerParser = typeof javascriptParser;

const DEEPEST = 400;
/** Reading on past errors is slow, so longer code must have none. */
export const LONGEST_WITH_ERRORS = 32_000;
const PHRASE = /^([A-Z⚠].*(?<!Op)|this|super|null)$/;
const COMMENTS = new Set(['Comment', 'LineComment', 'BlockComment', 'Hashbang']);

/** A node of the parser's own tree. Keywords and punctuation are nodes too, named by their text. */
export interface ParserNode {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly text: string;
  /** Not a keyword, an operator or punctuation. */
  readonly isPhrase: boolean;
  readonly children: ParserNode[];
}

export const MISSING: ParserNode = { name: '', from: 0, to: 0, text: '', isPhrase: false, children: [] };

/** The tree without its comments, and the places where the parser lost its way. */
export function parseWith(parser: LezerParser, source: string): { root: ParserNode; errors: number[] } {
  const cursor = treeOf(parser, source).cursor();
  const errors: number[] = [];
  const nodeHere = (depth: number): ParserNode => {
    const { name, from, to } = cursor;
    if (cursor.type.isError) errors.push(from);
    if (depth > DEEPEST) throw new TooMuch();
    const children: ParserNode[] = [];
    if (cursor.firstChild()) {
      do if (!COMMENTS.has(cursor.name)) children.push(nodeHere(depth + 1));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return { name, from, to, text: source.slice(from, to), isPhrase: PHRASE.test(name), children };
  };
  return { root: nodeHere(0), errors };
}

function treeOf(parser: LezerParser, source: string): Tree {
  if (source.length <= LONGEST_WITH_ERRORS) return parser.parse(source);
  try {
    return parser.configure({ strict: true }).parse(source);
  } catch {
    throw new TooMuch();
  }
}

export function child(node: ParserNode, name: string): ParserNode | undefined {
  return node.children.find((each) => each.name === name);
}

/** The runs of nodes between separators. */
export function splitAt(nodes: readonly ParserNode[], separator: string): ParserNode[][] {
  const groups: ParserNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}

/** What stands between a node's brackets. */
export function inside({ children }: ParserNode): ParserNode[] {
  return /^[([{]$/.test(children[0]?.name ?? '') ? children.slice(1, -1) : children;
}

export const isPhrase = (node: ParserNode): boolean => node.isPhrase;
