import type { KeyValueStore } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/plain';

export interface StoreAddress {
  /** The state folder. */
  readonly home: string;
  readonly url?: string;
}

/** What each file in `adapters/` exports. Its name is the `store.kind` that selects it. */
interface Adapter {
  open(address: StoreAddress): KeyValueStore;
}

/** Nothing is loaded before its first use. */
export function openStore(kind: string, address: StoreAddress): Required<KeyValueStore> {
  let opening: Promise<KeyValueStore> | undefined;
  const opened = () => (opening ??= adapterFor(kind).then((adapter) => adapter.open(address)));
  return {
    get: async (key) => (await opened()).get(key),
    commit: async (changes) => (await opened()).commit(changes),
    list: async (prefix, options) => (await opened()).list(prefix, options),
    increment: async (key, amount, lifetimeMs) => (await opened()).increment(key, amount, lifetimeMs),
    async getReplicated(key) {
      const store = await opened();
      return store.getReplicated ? store.getReplicated(key) : store.get(key);
    },
    checkDurability: async () => (await opened()).checkDurability?.(),
    rewrite: async (change) => (await opened()).rewrite?.(change),
    close: async () => (await opened().catch(() => undefined))?.close(),
  };
}

async function adapterFor(kind: string): Promise<Adapter> {
  try {
    // The bundler takes in every file that this pattern can name.
    return await import(`./adapters/${kind}.ts`);
  } catch {
    throw invalidInput('SHELLGATE_STORE', `no store is named ${kind}. Use embedded or redis`);
  }
}
