import type { Settings } from '@shellgate/protocol';

/** An open page asks for news every few seconds. */
const WATCHED_MS = 10_000;
const IDLE_MS = 5 * 60_000;

export interface PageServer {
  readonly url: string;
  show(settings: Settings, onVisit: (visitor: 'approver' | 'anyone') => void): Promise<void>;
  close(): Promise<void>;
}

/** The resident gate's page, which is served only from its first need until nobody looks at it. */
export class ResidentPage {
  readonly #start: () => Promise<PageServer>;
  readonly #seenAt = { approver: Number.NEGATIVE_INFINITY, anyone: Number.NEGATIVE_INFINITY };
  #server: Promise<PageServer> | undefined;

  constructor(start: () => Promise<PageServer>) {
    this.#start = start;
  }

  get hasApprover(): boolean {
    return performance.now() - this.#seenAt.approver < WATCHED_MS;
  }

  get isIdle(): boolean {
    return performance.now() - this.#seenAt.anyone > IDLE_MS;
  }

  /** For a person, whose settings replace any earlier ones. */
  async open(settings: Settings): Promise<string> {
    this.#seenAt.anyone = performance.now();
    this.#server ??= this.#start();
    const server = await this.#server;
    await server.show({ ...settings, workspaces: [] }, (visitor) => {
      this.#seenAt[visitor] = performance.now();
    });
    return server.url;
  }

  /** For a link to an approval, or a client with a token. The caller's variables name no approver. */
  async urlFor(settings: Settings): Promise<string> {
    this.#seenAt.anyone = performance.now() + settings.hooks.approvalSeconds * 1000;
    return this.#server ? (await this.#server).url : this.open({ ...settings, tokens: {} });
  }

  async close(): Promise<void> {
    const closing = this.#server;
    this.#server = undefined;
    await (await closing)?.close();
  }
}
