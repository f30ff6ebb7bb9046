import type {
  Command,
  Effect,
  ExecutionSettings,
  Needs,
  OutputChunk,
  PublishedPort,
  RunResult,
  SandboxStatus,
  Shell,
} from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';
import type { CheckpointStep, CheckpointsPort, ProgressOptions } from './checkpoints/port.ts';

export interface RunnerOptions {
  readonly settings: ExecutionSettings;
  /** The gate's state folder: it holds checkpoints and caches, and commands never see the rest. */
  readonly stateFolder: string;
  /** Other files of the gate's that commands must not change, such as the policy file. */
  readonly protectedPaths: readonly string[];
  /** Where the gate, its store and its model listen. No hint names them, and no session's server appears there. */
  readonly reservedPorts?: readonly number[];
  readonly redactor: Redactor;
  /** Where the home folder, tool chains and credentials are looked up; the process's own variables by default. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
}

/** A command exactly as it was judged. `effects` includes the request's `needs`, and all of them were allowed. */
export interface Job {
  readonly command: Command;
  readonly shell: Shell;
  readonly cwd: string;
  readonly workspace: string;
  readonly effects: readonly Effect[];
  /** A person allowed it, so it may reach what its effects name: secrets, outside paths, or no sandbox at all. */
  readonly approved: boolean;
  /** It was allowed only because it runs confined, so what it sends and signals is meant for the session's own. */
  readonly contained?: boolean;
  /** As the request had them, for a hint to add to. */
  readonly needs?: Needs;
  /** Files in the workspace that the policy calls secret, whatever their names. */
  readonly secretFiles?: readonly string[];
  /** The repository's other working trees, between which the session may move. */
  readonly worktrees?: readonly string[];
  /** The session's exported variables and the call's own. */
  readonly env: Readonly<Record<string, string>>;
  /** The caller keeps the variables itself, so the session need not note them. */
  readonly forgetsVariables?: boolean;
  /** Its stderr is its stdout, which keeps their order. */
  readonly mergesOutput?: boolean;
  readonly stdin?: string;
  readonly timeoutSeconds?: number;
  /** Unique across callers. Without one, the run gets a session of its own that ends with it. */
  readonly sessionKey?: string;
  /** Noted on its checkpoint. */
  readonly origin?: Omit<CheckpointStep, 'workspace' | 'effects'>;
}

export interface RunControl extends ProgressOptions, QueueControl {
  /** Knows this run's secrets. By default, the runner's. */
  readonly redactor?: Redactor;
  /** Live output, already redacted. */
  readonly onOutput?: (chunk: OutputChunk) => void;
  /** All output as it comes, neither cut nor redacted. The bytes are valid only during the call. */
  readonly onBytes?: (stream: OutputChunk['stream'], bytes: Buffer) => void;
  /** The folder that a session's command ended in, if the session may stay there. */
  readonly onFolder?: (cwd: string) => void;
}

export interface QueueControl {
  readonly signal?: AbortSignal;
  /** Called if the job has to wait for its turn. */
  readonly onQueued?: () => void;
}

/** Takes a checkpoint where one is due, and runs the job whose turn it is. */
export type StartJob = (control?: Omit<RunControl, keyof QueueControl>) => Promise<RunResult>;

export type Turn<Value> = { readonly value: Value } | { readonly cancelled: RunResult };

/** What an approver is told about a run before it happens. */
export interface Preview {
  readonly confined: boolean;
  readonly undo: { readonly possible: boolean; readonly notCovered: string[] };
}

export interface ShellSession {
  readonly key: string;
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly lastUsedAt: Date;
  // The rest is known where the sandbox gives each session a temp folder, a network and processes of its own.
  /** The host's folder that holds the session's `tmp` and `var/tmp`. */
  readonly tempFolder?: string;
  /** Where its processes listen, as numbered inside. */
  ports?(): number[];
  published?(): PublishedPort[];
  processes?(): SessionProcess[];
}

/** Numbered as the session's commands see it. */
export interface SessionProcess {
  readonly pid: number;
  readonly parent: number;
  readonly command: string;
}

export interface Runner {
  /** Decided by a self-test at start-up. */
  readonly sandbox: SandboxStatus;
  readonly runsAsRoot: boolean;
  preview(job: Job): Preview;
  /** Takes a checkpoint where one is due, and runs. Rejects with an `unavailable` GateError when the queue is full. */
  run(job: Job, control?: RunControl): Promise<RunResult>;
  /**
   * Queues like `run`, but leaves it to `task` whether the job starts when its turn comes.
   * A job that is cancelled while it waits gives `cancelled` instead.
   */
  inTurn<Value>(job: Job, control: QueueControl, task: (start: StartJob) => Promise<Value>): Promise<Turn<Value>>;
  readonly sessions: {
    get(key: string): ShellSession | undefined;
    list(): ShellSession[];
    /** Ends the session's processes, and says whether there was such a session. */
    terminate(key: string): Promise<boolean>;
  };
  readonly checkpoints: CheckpointsPort;
  /** Ends every process that the runner started. */
  close(): Promise<void>;
}
