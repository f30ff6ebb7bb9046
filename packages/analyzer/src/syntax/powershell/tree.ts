import type { Part } from '../../analysis.ts';

/** PowerShell's syntax, with every construct reduced to what decides its effects. */
export type Node =
  | { readonly type: 'text'; readonly text: string; readonly isNumber?: boolean }
  | { readonly type: 'template'; readonly parts: readonly Node[] }
  | { readonly type: 'variable'; readonly name: string }
  | { readonly type: 'list'; readonly items: readonly Node[] }
  | { readonly type: 'statements'; readonly body: readonly Node[] }
  | { readonly type: 'table'; readonly entries: readonly Node[] }
  | { readonly type: 'type'; readonly name: string }
  | { readonly type: 'cast'; readonly name: string; readonly operand: Node }
  | { readonly type: 'operation'; readonly operators: readonly string[]; readonly operands: readonly Node[] }
  | { readonly type: 'index'; readonly target: Node; readonly index: Node }
  | { readonly type: 'assignment'; readonly target: Node; readonly operator: string; readonly value: Node }
  | { readonly type: 'pipeline'; readonly stages: readonly Stage[] }
  | { readonly type: 'chain'; readonly operators: readonly string[]; readonly pipelines: readonly Node[] }
  /** Each may or may not run: the parts of `if` and `try`. */
  | { readonly type: 'branches'; readonly branches: readonly Node[] }
  | { readonly type: 'loop'; readonly body: Node; readonly each?: { readonly name: string; readonly of: Node } }
  | { readonly type: 'function'; readonly name: string; readonly block: Block }
  | Member
  | Block
  | Command;

export interface Member {
  readonly type: 'member';
  readonly target: Node;
  readonly name: Node;
  readonly isStatic: boolean;
  /** Present when it is called. */
  readonly args?: readonly Node[];
}

export interface Block {
  readonly type: 'block';
  /** Each a variable, perhaps inside casts, perhaps assigned its default. */
  readonly parameters: readonly Node[];
  readonly body: Node;
}

export interface Command {
  readonly type: 'command';
  readonly name: Node;
  readonly args: readonly Argument[];
  readonly span: Part['span'];
}

export interface Argument {
  readonly source: string;
  /** `Name` for `-Name` and `-Name:value`. */
  readonly parameter?: string;
  readonly value?: Node;
}

export interface Stage {
  readonly node: Node;
  readonly redirects: readonly { readonly operator: string; readonly target: Node }[];
}
