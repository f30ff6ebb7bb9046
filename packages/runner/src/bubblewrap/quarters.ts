import type { Host } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import { removeFolder } from '../process/scratch.ts';
import { type Enclosure, openEnclosure } from './enclosure.ts';
import type { Programs } from './programs.ts';
import { TempFolder } from './temp-folder.ts';

/** What lasts between the commands that one user runs in a session, or in a workspace without a session. */
export class Quarters {
  readonly temp: TempFolder;
  readonly #open: () => Promise<Enclosure>;
  #enclosure: Promise<Enclosure | undefined> = Promise.resolve(undefined);

  constructor(host: Host, programs: Programs, identity: Identity) {
    this.temp = new TempFolder(host.scratch, identity);
    this.#open = () => openEnclosure(host, programs, identity);
  }

  /** Opened when first needed, and again after a broken limit has ended it. */
  enclosure(): Promise<Enclosure> {
    const next = this.#enclosure.then((current) => (current?.isOpen() ? current : this.#open()));
    this.#enclosure = next.catch(() => undefined);
    return next;
  }

  async vacate(): Promise<void> {
    await (await this.#enclosure)?.end();
    await removeFolder(this.temp.path);
  }
}
