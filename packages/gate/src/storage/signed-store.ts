import { createHmac, timingSafeEqual } from 'node:crypto';
import type { KeyValueStore } from '@shellgate/protocol';

type FullStore = Required<KeyValueStore>;

/** Puts a signature before each value. It covers the key too, so a value cannot be copied to another. */
export class Signer {
  constructor(private readonly secret: string) {}

  sign(key: string, value: string): string {
    return `${this.signature(key, value)}.${value}`;
  }

  /** The value, if this signer signed it for this key. */
  open(key: string, stored: string | undefined): string | undefined {
    const [signature, value] = [stored?.slice(0, SIGNATURE_LENGTH), stored?.slice(SIGNATURE_LENGTH + 1)];
    if (signature === undefined || value === undefined || !isSigned(stored ?? '')) return undefined;
    return timingSafeEqual(Buffer.from(signature), Buffer.from(this.signature(key, value))) ? value : undefined;
  }

  private signature(key: string, value: string): string {
    return createHmac('sha256', this.secret).update(`${key}\0`).update(value).digest('base64url');
  }
}

const SIGNATURE_LENGTH = 43;

export function isSigned(stored: string): boolean {
  return /^[\w-]{43}\./.test(stored);
}

/** Whoever can write to the store without the secret can remove an entry, and cannot make or change one. */
export function signedStore(store: FullStore, findSigner: () => Promise<Signer>): FullStore {
  let found: Promise<Signer> | undefined;
  const signer = (): Promise<Signer> =>
    (found ??= findSigner().catch((error) => {
      found = undefined;
      throw error;
    }));
  return {
    ...store,
    get: async (key) => (await signer()).open(key, await store.get(key)),
    getReplicated: async (key) => (await signer()).open(key, await store.getReplicated(key)),
    async commit(changes) {
      const own = await signer();
      return store.commit(
        changes.map(({ key, expected, value, lifetimeMs }) => ({
          key,
          expected: typeof expected === 'string' ? own.sign(key, expected) : expected,
          value: value === null ? null : own.sign(key, value),
          lifetimeMs,
        })),
      );
    },
    async list(prefix, options) {
      const own = await signer();
      return (await store.list(prefix, options)).flatMap(([key, stored]): [string, string][] => {
        const value = own.open(key, stored);
        return value === undefined ? [] : [[key, value]];
      });
    },
    async checkDurability() {
      const warning = await store.checkDurability();
      await signer();
      return warning;
    },
  };
}
