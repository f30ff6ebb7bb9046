import type { Lock } from '../access/locks.ts';

const MAX_NOTED = 1000;

/** A change that did not reach the host. home: it went to the command's own home folder, which is dropped. */
export interface Blockage {
  readonly path: string;
  readonly kind: Lock['kind'] | 'home';
}

/** The changes that the write guard kept from happening. */
export class Blocked {
  /** Loopback ports that the command connected to, or tried to. */
  readonly calledPorts = new Set<number>();
  /** Hidden files that it opened, and found without their secrets. */
  readonly openedSecrets = new Set<string>();
  readonly #noted = new Map<string, Blockage>();

  /** With `until`, it no longer counts once that file is written as it was. */
  add(blockage: Blockage, until?: string): void {
    if (this.#noted.size < MAX_NOTED) this.#noted.set(until ?? `\0${blockage.path}`, blockage);
  }

  withdraw(path: string): void {
    this.#noted.delete(path);
  }

  /** Each is given once. */
  take(): Blockage[] {
    const all = new Map([...this.#noted.values()].map((blockage) => [blockage.path, blockage]));
    this.#noted.clear();
    return [...all.values()];
  }
}
