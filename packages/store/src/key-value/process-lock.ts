import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeFolder } from '../disk.ts';
import { hasEnded, processMark } from '../process-mark.ts';

const MODES = ['shared', 'exclusive'] as const;
type Mode = (typeof MODES)[number];

/** For a holder whose end cannot be seen, such as one in a container that was killed. */
const LEASE_MS = 10_000;
const RETRY_MS = 4;

/**
 * A shared or exclusive lock between processes, since Node has no `flock`. Each holder leaves a file in its mode's
 * folder and only then looks for rivals, so of two that come at once, at least one sees the other.
 */
export class ProcessLock {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    for (const mode of MODES) makeFolder(join(folder, mode));
  }

  async hold<Result>(mode: Mode, action: () => Result | Promise<Result>): Promise<Result> {
    const own = join(this.#folder, mode, `${processMark()}.${randomUUID()}`);
    try {
      closeSync(openSync(own, 'w', 0o600));
      while (this.#isHeld('exclusive', own)) {
        rmSync(own, { force: true });
        await sleep(Math.random() * RETRY_MS);
        closeSync(openSync(own, 'w', 0o600));
      }
      while (mode === 'exclusive' && this.#isHeld('shared', own)) await sleep(1);
      return await action();
    } finally {
      rmSync(own, { force: true });
    }
  }

  /** Clears away what ended holders left. */
  #isHeld(mode: Mode, own: string): boolean {
    return readdirSync(join(this.#folder, mode)).some((name) => {
      const path = join(this.#folder, mode, name);
      const since = path === own ? undefined : statSync(path, { throwIfNoEntry: false })?.mtimeMs;
      if (since === undefined) return false;
      if (Math.abs(Date.now() - since) < LEASE_MS && !hasEnded(name.slice(0, name.indexOf('.')))) return true;
      rmSync(path, { force: true });
      return false;
    });
  }
}
