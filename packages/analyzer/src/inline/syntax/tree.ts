import type { Scope } from './scope.ts';

// Python and JavaScript are both reduced to this tree, which keeps only how values move.

export type InlineNode =
  | { readonly kind: 'text'; readonly text: string }
  /** A number, a truth value or nothing. */
  | { readonly kind: 'plain'; readonly text: string }
  | NameNode
  | MemberNode
  | CallNode
  | { readonly kind: 'list' | 'map'; readonly items: readonly ListItem[] }
  | { readonly kind: 'template' | 'sequence'; readonly parts: readonly InlineNode[] }
  /** Any one of the parts. As a target, the first is assigned to and the second is its default. */
  | { readonly kind: 'either'; readonly parts: readonly InlineNode[] }
  /** The parts are only looked at, as in a comparison. */
  | { readonly kind: 'test'; readonly parts: readonly InlineNode[] }
  /** The parts go somewhere that is not followed. */
  | { readonly kind: 'opaque'; readonly parts: readonly InlineNode[] }
  | { readonly kind: 'operator'; readonly operator: string; readonly left: InlineNode; readonly right: InlineNode }
  | { readonly kind: 'import'; readonly module: InlineNode; readonly everything?: boolean }
  | { readonly kind: 'assign'; readonly target: InlineNode; readonly value: InlineNode }
  /** What a loop over the value gets. */
  | { readonly kind: 'element'; readonly value: InlineNode }
  /** A list of any number of the value. */
  | { readonly kind: 'several'; readonly value: InlineNode }
  | { readonly kind: 'return'; readonly value: InlineNode }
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
  readonly object: InlineNode;
  readonly key: InlineNode;
  /** Written with brackets. */
  readonly isIndex: boolean;
}

export interface CallNode {
  readonly kind: 'call';
  readonly callee: InlineNode;
  readonly items: readonly ListItem[];
}

/** An argument, a parameter, or an entry of a list or map. */
export interface ListItem {
  readonly value: InlineNode;
  readonly key?: InlineNode;
  readonly spreads?: 'list' | 'map';
}

/** Code that may be skipped, left early or repeated. */
export interface BranchNode {
  readonly kind: 'branch';
  readonly body: InlineNode;
  readonly assigned: readonly NameNode[];
  readonly repeats: boolean;
}

export interface FunctionNode {
  readonly kind: 'function';
  readonly scope: Scope;
  /** Where a method's object goes. */
  readonly self: InlineNode | undefined;
  readonly parameters: readonly ListItem[];
  readonly body: InlineNode;
}

export interface ClassNode {
  readonly kind: 'class';
  readonly bases: readonly InlineNode[];
  readonly body: InlineNode;
  readonly items: readonly ListItem[];
}

export interface ParsedCode {
  readonly body: InlineNode;
  readonly scope: Scope;
  /** The first place that was not understood. */
  readonly problem: string | undefined;
}

export const NOTHING: InlineNode = { kind: 'plain', text: 'None' };
export const UNFOLLOWED: InlineNode = { kind: 'opaque', parts: [] };

export const textNode = (text: string): InlineNode => ({ kind: 'text', text });
export const sequence = (parts: readonly InlineNode[]): InlineNode =>
  (parts.length === 1 && parts[0]) || { kind: 'sequence', parts };
export const assignment = (target: InlineNode, value: InlineNode): InlineNode => ({ kind: 'assign', target, value });
export const attribute = (object: InlineNode, name: string): InlineNode => ({
  kind: 'member',
  object,
  key: textNode(name),
  isIndex: false,
});
