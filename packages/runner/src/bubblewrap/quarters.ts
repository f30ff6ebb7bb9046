import type { Blockage, Blocked } from '../guard/blocked.ts';
import type { Host } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import { removeFolder } from '../process/scratch.ts';
import { type Enclosure, openEnclosure } from './enclosure.ts';
import type { Programs } from './programs.ts';
import { PublishedPorts } from './published-ports.ts';
import { TempFolder } from './temp-folder.ts';

/** What lasts between the commands that one user runs in a session, or in a workspace without a session. */
export class Quarters {
  readonly temp: TempFolder;
  /** Set once there is an enclosure. */
  current: { readonly enclosure: Enclosure; readonly ports: PublishedPorts } | undefined;
  /** For each command that left processes behind, whether they are all gone. */
  readonly #inBackground = new Map<Blocked, boolean>();
  /** What its results have already pointed out. */
  readonly told = new Set<string>();
  readonly #open: () => Promise<Enclosure>;
  #enclosure: Promise<Enclosure | undefined> = Promise.resolve(undefined);

  constructor(host: Host, programs: Programs, identity: Identity) {
    this.temp = new TempFolder(host.scratch, identity);
    this.#open = async () => {
      const enclosure = await openEnclosure(host, programs, identity);
      this.current = { enclosure, ports: new PublishedPorts(enclosure, host.reservedPorts ?? []) };
      return enclosure;
    };
  }

  /** Opened when first needed, and again after a broken limit has ended it. */
  enclosure(): Promise<Enclosure> {
    const next = this.#enclosure.then((current) => (current?.isOpen() ? current : this.#open()));
    this.#enclosure = next.catch(() => undefined);
    return next;
  }

  watchBackground(blocked: Blocked, gone: Promise<void>): void {
    this.#inBackground.set(blocked, false);
    void gone.then(() => this.#inBackground.set(blocked, true));
  }

  /** What background processes were kept from since it was last asked. Nothing is given if there were none. */
  takeEarlier(): Blockage[] | undefined {
    const all = [...this.#inBackground];
    for (const [blocked, isGone] of all) if (isGone) this.#inBackground.delete(blocked);
    return all.length > 0 ? all.flatMap(([blocked]) => blocked.take()) : undefined;
  }

  async vacate(): Promise<void> {
    await (await this.#enclosure)?.end();
    await removeFolder(this.temp.path);
  }
}
