import type { Options } from 'execa';
import type { Withheld } from '../confinement/hints.ts';
import type { ProcessVariables } from '../host.ts';
import type { Identity } from './identity.ts';

export type Argv = readonly [program: string, ...args: string[]];

/** A process to start, whatever confines it. */
export interface Launch {
  readonly argv: Argv;
  /** The command as it was given, which `argv` wraps. */
  readonly command: readonly string[];
  readonly cwd: string;
  /** What the runner provides. A sandbox may add to it. */
  readonly baseEnv: ProcessVariables;
  /** What the caller set. It wins over everything else. */
  readonly env: ProcessVariables;
  readonly identity: Identity;
  readonly stdio: readonly [stdin: number | 'ignore', stdout: number, stderr: number];
  readonly sessionKey: string | undefined;
  /** Where the shell writes its folder and variables when it exits. */
  readonly stateFile: string | undefined;
}

export type ProcessExit =
  | { readonly kind: 'exited'; readonly code: number }
  | { readonly kind: 'over-limit'; readonly message: string }
  | { readonly kind: 'not-started'; readonly message: string };

export interface RunningProcess {
  /** The variables that the command really started with. */
  readonly env: ProcessVariables;
  /** The command itself has ended. */
  readonly ended: Promise<ProcessExit>;
  /** So has everything that it left in the background. */
  readonly gone: Promise<void>;
  /** What a sandbox kept from it. */
  readonly withheld?: Withheld;
  /** Where a write guard ran: the real paths in the workspace and its git folder that it has changed so far, as latin1. */
  readonly touched?: ReadonlySet<string>;
  /** Called once the command has been reported on, if it left processes behind. */
  inBackground?(): void;
  /** Ends the command and all that it started. */
  stop(): Promise<void>;
}

/** A process in a group of its own, without a terminal, that sees only the variables it is given. */
export function isolated(identity: Identity) {
  return {
    ...identity.switchTo,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
  } as const satisfies Options;
}

/** execa's types know only the lowest descriptors, though it takes any. */
export function descriptors(stdio: Launch['stdio']) {
  return stdio as unknown as readonly ['ignore', 'ignore', 'ignore'];
}
