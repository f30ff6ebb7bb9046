import type { Blockage, Blocked } from '../guard/blocked.ts';
import type { RunnerHost } from '../host.ts';
import type { Identity } from '../process/identity.ts';
import { removeFolder } from '../process/scratch.ts';
import type { KeptSandbox } from './kept-sandbox.ts';
import { type Namespaces, openNamespaces } from './namespaces.ts';
import type { Programs } from './programs.ts';
import { PublishedPorts } from './published-ports.ts';
import { TempFolder } from './temp-folder.ts';

/** What lasts between the commands that one user runs in a session, or in a workspace without a session. */
export class SessionSandbox {
  readonly temp: TempFolder;
  /** Set once its namespaces are open. */
  current: { readonly namespaces: Namespaces; readonly ports: PublishedPorts } | undefined;
  /** For each command that left processes behind, whether they are all gone. */
  readonly #inBackground = new Map<Blocked, boolean>();
  /** What its results have already pointed out. */
  readonly told = new Set<string>();
  readonly #open: () => Promise<Namespaces>;
  #kept: KeptSandbox | undefined;
  #namespaces: Promise<Namespaces | undefined> = Promise.resolve(undefined);

  constructor(host: RunnerHost, programs: Programs, identity: Identity) {
    this.temp = new TempFolder(host.scratch, identity);
    this.#open = async () => {
      const namespaces = await openNamespaces(host, programs, identity);
      this.current = { namespaces, ports: new PublishedPorts(namespaces, host.reservedPorts ?? []) };
      return namespaces;
    };
  }

  /** Opened when first needed, and again after a broken limit has ended it. */
  namespaces(): Promise<Namespaces> {
    const next = this.#namespaces.then((current) => (current?.isOpen() ? current : this.#open()));
    this.#namespaces = next.catch(() => undefined);
    return next;
  }

  /** The sandbox that the last command has left, which is then the caller's alone. */
  takeKept(): KeptSandbox | undefined {
    const kept = this.#kept;
    this.#kept = undefined;
    return kept;
  }

  keep(sandbox: KeptSandbox): void {
    this.#kept?.dismiss();
    this.#kept = sandbox;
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

  async dispose(): Promise<void> {
    this.takeKept()?.dismiss();
    await (await this.#namespaces)?.end();
    await removeFolder(this.temp.path);
  }
}
