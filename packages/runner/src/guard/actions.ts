import { constants } from 'node:os';

/** What a command is about to do to a path. */
export type PathOperation =
  /** Open it for writing. The detail is the flags. */
  | 'write'
  /** Make a folder; a hard link or a pipe; a symbolic link. */
  | 'mkdir'
  | 'create'
  | 'symlink'
  /** Delete it, the detail being the program that does; rename it away; change its mode or length; reach it for writing by another name. */
  | 'remove'
  | 'take'
  | 'alter'
  | 'alias'
  /** Rename a file onto it. Unless that is simply allowed, `put` follows. */
  | 'replace'
  /** Give it the content in the detail. */
  | 'put'
  /** Rename the folder in the detail to it. */
  | 'move-folder';

export interface GuardAnswer {
  /** stage: keep the new content aside, and ask again with `put`. done: report success, and do nothing. */
  readonly kind: 'allow' | 'refuse' | 'stage' | 'done';
  readonly errno?: number;
  /** A file to write first, in the same folder. */
  readonly sibling?: { readonly name: string; readonly content: string | Uint8Array };
}

export const ALLOW: GuardAnswer = { kind: 'allow' };
export const STAGE: GuardAnswer = { kind: 'stage' };
export const DONE: GuardAnswer = { kind: 'done' };

export function failing(name: keyof typeof constants.errno): GuardAnswer {
  return { kind: 'refuse', errno: constants.errno[name] };
}

export const READ_ONLY = failing('EROFS');
/** Programs such as `mv` and git then copy instead, and each file is checked. */
export const COPY_INSTEAD = failing('EXDEV');
