import { closeSync, fchmodSync, fstatSync, ftruncateSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import type { ProcessVariables } from '../host.ts';
import { isWithinAny, realPath } from '../paths.ts';
import type { Identity } from '../process/identity.ts';
import type { Scratch } from '../process/scratch.ts';
import type { RunnerSession } from './sessions.ts';

/** Shells set these themselves. A prompt, as Python's `activate` exports, means nothing without a terminal. */
const SHELLS_OWN = new Set(['PWD', 'OLDPWD', 'SHLVL', '_', 'PS1', 'PSModulePath', 'SHELLGATE_RUN']);

const MAX_STATE_BYTES = 1024 * 1024;
/** Shells append to this. ext4 writes a file that was cut to nothing to the disk as soon as it is closed. */
const BLANK = '\n';

/** Where a shell leaves its state. It is held open, so that a command cannot put a link in its place. */
export class StateFile {
  readonly path: string;
  readonly owner: Identity;
  readonly #descriptor: number;

  constructor(scratch: Scratch, owner: Identity) {
    this.path = scratch.file(owner, BLANK);
    this.owner = owner;
    this.#descriptor = openSync(this.path, 'r+');
  }

  read(): string {
    const { size } = fstatSync(this.#descriptor);
    const bytes = Buffer.allocUnsafe(size > MAX_STATE_BYTES ? 0 : size);
    return bytes.toString('utf8', 0, readSync(this.#descriptor, bytes, { position: 0 }));
  }

  empty(): void {
    ftruncateSync(this.#descriptor, BLANK.length);
    writeSync(this.#descriptor, BLANK, 0);
    fchmodSync(this.#descriptor, 0o600);
  }

  remove(): void {
    closeSync(this.#descriptor);
    rmSync(this.path, { force: true });
  }
}

/**
 * Carries over what the command changed: not the call's own variables, nor those that the runner provided.
 * The command could have forged the file, which gains it nothing, as the next one is judged with this state.
 * Without the variables that it `started` with, only the folder is kept.
 * Returns a note for the caller when the folder could not be kept.
 */
export function keepShellState(
  session: RunnerSession,
  state: string,
  started: ProcessVariables | undefined,
  workspaces: readonly string[],
): string | undefined {
  const [, folder, ...entries] = state.split('\0');
  if (!folder || entries.length < (started ? 2 : 1)) return undefined;
  if (started) session.env = variablesAfter(session.env, started, entries);
  const cwd = realPath(folder);
  if (isWithinAny(cwd, workspaces)) {
    session.cwd = cwd;
    return undefined;
  }
  return `${cwd} is outside the workspace, so the session stays in ${session.cwd}.`;
}

function variablesAfter(kept: ProcessVariables, started: ProcessVariables, entries: string[]): ProcessVariables {
  const now = new Map(
    entries.map(splitAssignment).filter(([name]) => /^[A-Za-z_]\w*$/.test(name) && !SHELLS_OWN.has(name)),
  );
  return Object.fromEntries([
    ...Object.entries(kept).filter(([name]) => now.has(name)),
    ...[...now].filter(([name, value]) => started[name] !== value),
  ]);
}

/** The process of each job that the command left running. */
export function jobsIn(state: string): number[] {
  return (state.split('\0', 1)[0]?.match(/^\d+$/gm) ?? []).map(Number);
}

function splitAssignment(entry: string): [name: string, value: string] {
  const at = entry.indexOf('=');
  return at < 0 ? ['', ''] : [entry.slice(0, at), entry.slice(at + 1)];
}
