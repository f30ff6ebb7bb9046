import type { Part } from '../../analysis.ts';

/** PowerShell's syntax, with every construct reduced to what decides its effects. */
export type PowerShellNode =
  | { readonly type: 'text'; readonly text: string; readonly isNumber?: boolean }
  | { readonly type: 'template'; readonly parts: readonly PowerShellNode[] }
  | { readonly type: 'variable'; readonly name: string }
  | { readonly type: 'list'; readonly items: readonly PowerShellNode[] }
  | { readonly type: 'statements'; readonly body: readonly PowerShellNode[] }
  | { readonly type: 'table'; readonly entries: readonly PowerShellNode[] }
  | { readonly type: 'type'; readonly name: string }
  | { readonly type: 'cast'; readonly name: string; readonly operand: PowerShellNode }
  | { readonly type: 'operation'; readonly operators: readonly string[]; readonly operands: readonly PowerShellNode[] }
  | { readonly type: 'index'; readonly target: PowerShellNode; readonly index: PowerShellNode }
  | {
      readonly type: 'assignment';
      readonly target: PowerShellNode;
      readonly operator: string;
      readonly value: PowerShellNode;
    }
  | { readonly type: 'pipeline'; readonly stages: readonly Stage[] }
  | { readonly type: 'chain'; readonly operators: readonly string[]; readonly pipelines: readonly PowerShellNode[] }
  /** Each may or may not run: the parts of `if` and `try`. */
  | { readonly type: 'branches'; readonly branches: readonly PowerShellNode[] }
  | {
      readonly type: 'loop';
      readonly body: PowerShellNode;
      readonly each?: { readonly name: string; readonly of: PowerShellNode };
    }
  | { readonly type: 'function'; readonly name: string; readonly block: Block }
  | Member
  | Block
  | CommandNode;

export interface Member {
  readonly type: 'member';
  readonly target: PowerShellNode;
  readonly name: PowerShellNode;
  readonly isStatic: boolean;
  /** Present when it is called. */
  readonly args?: readonly PowerShellNode[];
}

export interface Block {
  readonly type: 'block';
  /** Each a variable, perhaps inside casts, perhaps assigned its default. */
  readonly parameters: readonly PowerShellNode[];
  readonly body: PowerShellNode;
}

export interface CommandNode {
  readonly type: 'command';
  readonly name: PowerShellNode;
  readonly args: readonly Argument[];
  readonly span: Part['span'];
}

export interface Argument {
  readonly source: string;
  /** `Name` for `-Name` and `-Name:value`. */
  readonly parameter?: string;
  readonly value?: PowerShellNode;
}

export interface Stage {
  readonly node: PowerShellNode;
  readonly redirects: readonly { readonly operator: string; readonly target: PowerShellNode }[];
}
