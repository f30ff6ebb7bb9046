import { randomBytes } from 'node:crypto';
import type { SignInKind, SignIns } from '../port.ts';
import type { Resources } from '../resources.ts';
import { keys } from '../storage/keys.ts';

export function createSignIns({ store }: Resources): SignIns {
  return {
    async open(kind, lifetimeMs) {
      const id = randomBytes(32).toString('base64url');
      await store.commit([{ key: keys.signIn(id), value: kind, lifetimeMs }]);
      return id;
    },
    find: async (id) => (await store.get(keys.signIn(id))) as SignInKind | undefined,
    async close(id) {
      await store.commit([{ key: keys.signIn(id), value: null }]);
    },
  };
}
