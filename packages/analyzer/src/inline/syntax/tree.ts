import type { Scope } from './scope.ts';

// Python and JavaScript are both reduced to this tree, which keeps only how values move.

export type Node =
  | { readonly kind: 'text'; readonly text: string }
  /** A number, a truth value or nothing. */
  | { readonly kind: 'plain'; readonly text: string }
  | NameNode
  | MemberNode
  | CallNode
  | { readonly kind: 'list' | 'map'; readonly items: readonly Item[] }
  | { readonly kind: 'template' | 'sequence'; readonly parts: readonly Node[] }
  /** Any one of the parts. As a target, the first is assigned to and the second is its default. */
  | { readonly kind: 'either'; readonly parts: readonly Node[] }
  /** The parts are only looked at, as in a comparison. */
  | { readonly kind: 'test'; readonly parts: readonly Node[] }
  /** The parts go somewhere that is not followed. */
  | { readonly kind: 'opaque'; readonly parts: readonly Node[] }
  | { readonly kind: 'operator'; readonly operator: string; readonly left: Node; readonly right: Node }
  | { readonly kind: 'import'; readonly module: Node; readonly everything?: boolean }
  | { readonly kind: 'assign'; readonly target: Node; readonly value: Node }
  /** What a loop over the value gets. */
  | { readonly kind: 'element'; readonly value: Node }
  /** A list of any number of the value. */
  | { readonly kind: 'several'; readonly value: Node }
  | { readonly kind: 'return'; readonly value: Node }
  | BranchNode
  | FunctionNode
  | ClassNode;

export interface NameNode {
  readonly kind: 'name';
  readonly name: string;
  readonly scope: Scope;
}

export interface MemberNode {
  readonly kind: 'member';
  readonly object: Node;
  readonly key: Node;
  /** Written with brackets. */
  readonly isIndex: boolean;
}

export interface CallNode {
  readonly kind: 'call';
  readonly callee: Node;
  readonly items: readonly Item[];
}

/** An argument, a parameter, or an entry of a list or map. */
export interface Item {
  readonly value: Node;
  readonly key?: Node;
  readonly spreads?: 'list' | 'map';
}

/** Code that may be skipped, left early or repeated. */
export interface BranchNode {
  readonly kind: 'branch';
  readonly body: Node;
  readonly assigned: readonly NameNode[];
  readonly repeats: boolean;
}

export interface FunctionNode {
  readonly kind: 'function';
  readonly scope: Scope;
  /** Where a method's object goes. */
  readonly self: Node | undefined;
  readonly parameters: readonly Item[];
  readonly body: Node;
}

export interface ClassNode {
  readonly kind: 'class';
  readonly bases: readonly Node[];
  readonly body: Node;
  readonly items: readonly Item[];
}

export interface ParsedCode {
  readonly body: Node;
  readonly scope: Scope;
  /** The first place that was not understood. */
  readonly problem: string | undefined;
}

export const NOTHING: Node = { kind: 'plain', text: 'None' };
export const UNFOLLOWED: Node = { kind: 'opaque', parts: [] };

export const textNode = (text: string): Node => ({ kind: 'text', text });
export const sequence = (parts: readonly Node[]): Node => ({ kind: 'sequence', parts });
export const attribute = (object: Node, name: string): Node => ({
  kind: 'member',
  object,
  key: textNode(name),
  isIndex: false,
});
