import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import type { Scratch } from './scratch.ts';

/** Every process that the runner starts carries this variable, and so do their children. */
export const MARK = 'SHELLGATE_RUN';

/** The lock keeps the system's cleaner out of the folder. `read` returns only when the service is gone, however it went. */
const SCRIPT = `
exec 9< "$2"; flock -s 9
read -r _
cd "$2" || exit
xargs -0 kill -s KILL -- < groups
for round in 1 2 3; do
  grep -lsaF "${MARK}=$1" /proc/[0-9]*/environ | cut -d/ -f3 | xargs kill -s KILL || break
done
chmod -R u+rwx "$2"
rm -rf "$2"`;

/** A small process that outlives a killed service just long enough to clear up after it. */
export class Reaper {
  readonly #id = randomUUID();
  readonly #folder: string;
  readonly #process: ResultPromise | undefined;
  #runs = 0;

  constructor({ root }: Scratch) {
    this.#folder = root;
    if (process.platform === 'win32') return;
    this.#process = execa('/bin/sh', ['-c', SCRIPT, 'shellgate-reaper', this.#id, root], {
      env: { PATH: '/usr/bin:/bin' },
      extendEnv: false,
      cwd: '/',
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      reject: false,
    });
    this.#process.unref();
    (this.#process.stdin as Socket | null)?.unref();
  }

  newMark(): string {
    return `${this.#id}-${++this.#runs}.`;
  }

  /** Replaces the list of process groups to kill. */
  remember(list: 'groups', entries: Iterable<string | number>): void {
    writeFileSync(join(this.#folder, list), [...entries].map((entry) => `${entry}\0`).join(''), { mode: 0o600 });
  }

  async dismiss(): Promise<void> {
    this.#process?.ref();
    this.#process?.kill('SIGKILL');
    await this.#process;
  }
}
