import type { RunnerHost } from '../host.ts';
import type { Pipes } from '../output/pipes.ts';
import type { Identity } from '../process/identity.ts';
import { StateFile } from './shell-state.ts';

/** A session's commands get the same pipes and state file where they can, which lets them have the same sandbox. */
export class SessionFiles {
  readonly pipes: Pipes;
  readonly #host: RunnerHost;
  #spare: StateFile | undefined;

  constructor(host: RunnerHost) {
    this.#host = host;
    this.pipes = host.pipes.share();
  }

  takeStateFile(owner: Identity): StateFile {
    const spare = this.#spare;
    if (spare?.owner.uid !== owner.uid) return new StateFile(this.#host.scratch, owner);
    this.#spare = undefined;
    spare.empty();
    return spare;
  }

  /** Only for a file that no process can reach any more. */
  putBack(stateFile: StateFile): void {
    this.#spare?.remove();
    this.#spare = stateFile;
  }

  remove(): void {
    this.#spare?.remove();
    this.#spare = undefined;
    this.pipes.remove();
  }
}
