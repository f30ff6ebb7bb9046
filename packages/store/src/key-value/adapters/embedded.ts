import { join } from 'node:path';
import type { KeyValueStore } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import { makeFolder } from '../../disk.ts';
import type { LmdbTable } from '../lmdb-table.ts';
import type { StoreAddress } from '../open.ts';

export const open = ({ home }: StoreAddress): KeyValueStore => openEmbeddedStore(join(home, 'store'));

/** A store in `folder`, which several processes may share. Nothing is loaded or made before its first use. */
export function openEmbeddedStore(folder: string): KeyValueStore {
  let opening: Promise<LmdbTable> | undefined;
  let closed = false;

  async function openTable(): Promise<LmdbTable> {
    makeFolder(folder);
    const { LmdbTable } = await import('../lmdb-table.ts');
    return LmdbTable.open(join(folder, 'store-v1.mdb'));
  }

  async function use<Result>(action: (table: LmdbTable) => Result | Promise<Result>): Promise<Result> {
    try {
      if (closed) throw new Error('it is closed');
      opening ??= openTable().catch((error) => {
        opening = undefined;
        throw error;
      });
      return await action(await opening);
    } catch (cause) {
      throw new GateError('unavailable', `The embedded store cannot be used: ${(cause as Error).message}`, { cause });
    }
  }

  return {
    get: (key) => use((table) => table.get(key)),
    commit: (changes) => use((table) => table.commit(changes)),
    list: (prefix, options) => use((table) => table.list(prefix, options)),
    increment: (key, amount, lifetimeMs) => use((table) => table.increment(key, amount, lifetimeMs)),
    async close() {
      if (closed) return;
      closed = true;
      await (await opening?.catch(() => undefined))?.close();
    },
  };
}
