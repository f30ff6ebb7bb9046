import type { Shell } from '@shellgate/protocol';
import type { Fields } from '../input.ts';

export type HostVariables = Readonly<Record<string, string | undefined>>;

/** What a hook is started with. */
export interface HookInput {
  readonly fields: Fields;
  readonly variables: HostVariables;
  /** The working folder of the hook's process. */
  readonly folder: string;
}

/** A tool that a host is about to use, or has just used. */
export interface ToolCall {
  /**
   * - shell: one of the hosts' own tools for commands.
   * - foreign: another tool that is given a command. It can be stopped, but not vouched for.
   * - files: it reads or changes files, which `command` says in the `file:` programs.
   * - output: it only fetches what an earlier command printed.
   */
  readonly kind: 'shell' | 'foreign' | 'files' | 'output';
  readonly command: string;
  readonly cwd: string;
  /** Where this one command runs, if not in `cwd`. The agent chooses it, so it says nothing of the project. */
  readonly directory?: string;
  /** The command may run in another folder than the host says. */
  readonly hidesDirectory?: boolean;
  readonly projectFolders: readonly (string | undefined)[];
  /** Each shell that may run it. */
  readonly shells: readonly Shell[];
  readonly intent?: string;
  readonly sessionId?: string;
  readonly callId?: string;
  /** Changes with each prompt of the user's. */
  readonly turnId?: string;
  /** Calls in one queue take turns if they change files. Absent where the host makes no such promise. */
  readonly queue?: string;
  /** It may still be running when the host reports its end. */
  readonly isBackground?: boolean;
  /** The agent also asks to run outside any sandbox, which is for the host's prompt to grant. */
  readonly leavesSandbox?: boolean;
  /** What an edit puts into its files. */
  readonly newText?: string;
}

/** `defer`: the host's own prompt must stay in place. `pass`: the hook has no opinion. */
export interface HookDecision {
  readonly action: 'allow' | 'defer' | 'pass' | 'ask' | 'deny';
  readonly reason: string;
}

export const PASS: HookDecision = { action: 'pass', reason: '' };

/** How long `shellgate install` has a host wait for the hook. */
export const HOST_TIMEOUT_SECONDS = 600;

/** The hook's command line, in the two shells that hosts start it with. */
export interface HookCommand {
  readonly posix: string;
  readonly powershell: string;
  /** The one for this machine. */
  readonly native: string;
  /** For a host that starts it without a shell. */
  readonly argv: readonly string[];
}

interface Files {
  /** The user's settings file. */
  userFile(home: string, variables: HostVariables): string;
  /** From the project's folder. */
  readonly projectFile: string;
  /** What is left for the user to do. */
  readonly note?: string;
}

/** A host whose settings name a hook. */
export interface SettingsSetup extends Files {
  /** The lists under `hooks` that take the entry. */
  readonly events: readonly string[];
  /** What the file must also hold. */
  readonly required?: Fields;
  entry(command: HookCommand): Fields;
}

/** A host that loads a module of ours. */
export interface ModuleSetup extends Files {
  /** With `shellFolder`, it also routes commands through the scripts there. */
  source(command: HookCommand, shellFolder?: string): string;
}

/** All that is particular to one coding agent. */
export interface AgentHost {
  readonly name: string;
  readonly title: string;
  /** Why its commands cannot go through the sandbox, if so. Completes "…, because". */
  readonly unrouted?: string;
  canAsk(input: HookInput): boolean;
  /** Gives nothing for a tool that is no concern of the gate's, and throws on input that it cannot read. */
  read(input: HookInput): ToolCall | undefined;
  /** What to print before a tool is used, if anything. */
  answer(decision: HookDecision): Fields | undefined;
  /** A tool's output, where the host lets a hook replace it. */
  outputOf?(fields: Fields): unknown;
  /** What to print after a tool, to replace its output or to tell the agent something, or both. */
  afterwards?(changes: { readonly output?: unknown; readonly note?: string }, fields: Fields): Fields;
  readonly setup: SettingsSetup | ModuleSetup;
}
