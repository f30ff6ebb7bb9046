import type {
  Checkpoint,
  CheckpointDiff,
  Effect,
  RestoreRequest as Options,
  Restored,
  RunCheckpoint,
} from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';

/** A command or a file edit, and whose it is. `command` is stored, so it must be redacted. */
export interface CheckpointStep extends Pick<Checkpoint, 'caller' | 'session' | 'execution' | 'command'> {
  readonly workspace: string;
  readonly effects: readonly Effect[];
}

export interface ProgressOptions {
  /** Called every second while a checkpoint keeps a command waiting, and then once without a message. */
  readonly onProgress?: (message?: string) => void;
}

export interface UndoOptions extends Options {
  /** Who is recorded as having undone it. */
  readonly by?: string;
  /** Other callers' runs count as somebody else's edits. */
  readonly onlyOf?: string;
}

export interface Undone extends Restored {
  /** The executions that it has undone, or brought back. */
  readonly executions: readonly string[];
}

export interface Secrecy {
  readonly redactor?: Redactor;
  /** The operator's own secret files, beside those that are known by name. */
  readonly isSecret?: (path: string) => boolean;
}

export interface CheckpointsPort {
  create(workspace: string, name: string, caller?: string): Promise<Checkpoint>;
  /** For a step that somebody else runs. It stays open, also through a restart, until `end` or an undo. */
  begin(step: CheckpointStep, progress?: ProgressOptions): Promise<{ id: string }>;
  /** A file that changed well after `endedAt` is not taken for the step's work without a person's word. */
  end(id: string, endedAt?: number): Promise<RunCheckpoint>;
  /** Notes on the files within reach that would not be saved. `unguarded`: no sandbox will run it. */
  forecast(step: CheckpointStep, unguarded: boolean): Promise<string[]>;
  /** Whether this is the id of a run that changed nothing, and so left no checkpoint. */
  isEmpty(id: string): boolean;
  /** Those that have checkpoints or copies. */
  workspaces(): string[];
  get(id: string): Promise<Checkpoint | undefined>;
  /** Newest first. Without a workspace, those of all. */
  list(workspace?: string): Promise<Checkpoint[]>;
  diff(id: string, secrecy?: Secrecy): Promise<CheckpointDiff>;
  /** Rejects with a `conflict` GateError whose `field` is the option that would overrule it. */
  restore(id: string, request?: UndoOptions): Promise<Undone>;
  /** Deletes a workspace's checkpoints and copies, and says how many checkpoints went. */
  purge(workspace: string): Promise<number>;
}
