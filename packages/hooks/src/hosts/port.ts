import type { Shell } from '@shellgate/protocol';
import type { Fields } from '../input.ts';

export type Variables = Readonly<Record<string, string | undefined>>;

/** What a hook is started with. */
export interface HookInput {
  readonly fields: Fields;
  readonly variables: Variables;
  /** The working folder of the hook's process. */
  readonly folder: string;
}

/** A command that a host is about to run. */
export interface ShellCall {
  readonly command: string;
  readonly cwd: string;
  /** Where this one command runs, if not in `cwd`. The agent chooses it, so it says nothing of the project. */
  readonly directory?: string;
  readonly projectFolders: readonly (string | undefined)[];
  /** The command may run in another folder than the host says. */
  readonly hidesDirectory?: boolean;
  /** Each shell that may run it. */
  readonly shells: readonly Shell[];
  /** The tool is not one of the hosts' own, so a command that looks harmless proves nothing. */
  readonly isForeign?: boolean;
  readonly intent?: string;
  readonly sessionId?: string;
  /** The agent also asks for more than the host's own sandbox gives, which is the host's to grant. */
  readonly leavesSandbox?: boolean;
}

/** `defer`: the host's own prompt must stay in place. `pass`: the hook has no opinion. */
export interface Decision {
  readonly action: 'allow' | 'defer' | 'pass' | 'ask' | 'deny';
  readonly reason: string;
}

export const PASS: Decision = { action: 'pass', reason: '' };

/** How long `shellgate install` has a host wait for the hook. */
export const HOST_TIMEOUT_SECONDS = 600;

/** The hook's command line, in the two shells that hosts start it with. */
export interface HookCommand {
  readonly posix: string;
  readonly powershell: string;
  /** The one for this machine. */
  readonly native: string;
}

/** Where and how a host's settings name a hook. */
export interface Setup {
  /** The user's settings file. */
  userFile(home: string, variables: Variables): string;
  /** From the project's folder. */
  readonly projectFile: string;
  /** The list under `hooks` that takes the entry. */
  readonly event: string;
  /** What the file must also hold. */
  readonly required?: Fields;
  entry(command: HookCommand): Fields;
  /** What is left for the user to do. */
  readonly note?: string;
}

/** All that is particular to one coding agent. */
export interface Host {
  readonly name: string;
  readonly title: string;
  readonly canAsk: boolean;
  /** Gives nothing for a tool call that runs no command, and throws on input that it cannot read. */
  read(input: HookInput): ShellCall | undefined;
  /** What to print, if anything. */
  answer(decision: Decision): Fields | undefined;
  readonly setup: Setup;
}
