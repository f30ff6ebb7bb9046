import { randomBytes, scryptSync } from 'node:crypto';
import { join } from 'node:path';
import { invalidInput, type KeyValueStore, type Settings } from '@shellgate/protocol';
import { readSecretFile, writeSecretFile } from '../support/secret-file.ts';
import { isSigned, Signer } from './signed-store.ts';

/** Version 1 of a shared store has no such entry, and no signatures. */
const FORMAT = { key: 'format', value: '2' };
const COUNTER = /^-?[\d.]+$/;

/** For a store that only caches: there, an entry under another key is just not found. */
export function cacheSigner(settings: Settings): Signer {
  const file = join(settings.home, 'cache-key');
  return new Signer(sharedKey(settings) ?? readSecretFile(file) ?? writeSecretFile(file, newKey()));
}

/** Signs the store anew where it is of version 1, or where this state folder's key has changed. */
export async function stateSigner(settings: Settings, store: Required<KeyValueStore>): Promise<Signer> {
  // `store-key` is written once the store is signed. Until then a generated key waits in the other file.
  const [file, spare] = [join(settings.home, 'store-key'), join(settings.home, 'cache-key')];
  const lastKey = readSecretFile(file);
  const key = sharedKey(settings) ?? lastKey ?? readSecretFile(spare) ?? writeSecretFile(spare, newKey());
  const [signer, last] = [new Signer(key), lastKey === undefined ? undefined : new Signer(lastKey)];
  const format = await store.get(FORMAT.key);
  if (signer.open(FORMAT.key, format) === undefined) {
    if (format !== undefined && last?.open(FORMAT.key, format) === undefined) throw otherKey();
    // A gate that has seen the store signed trusts no unsigned entry, whoever removed the mark.
    const trusted = (name: string, stored: string): string | undefined =>
      last ? last.open(name, stored) : isSigned(stored) || COUNTER.test(stored) ? undefined : stored;
    await store.rewrite((name, stored) => {
      const value = name === FORMAT.key ? undefined : trusted(name, stored);
      return value === undefined ? undefined : signer.sign(name, value);
    });
    const mark = { key: FORMAT.key, expected: format ?? null, value: signer.sign(FORMAT.key, FORMAT.value) };
    if (!(await store.commit([mark]))) return stateSigner(settings, store);
  }
  if (lastKey !== key) writeSecretFile(file, key);
  return signer;
}

/** Replicas that share the approver's token need no further secret. The agent's would not do, as agents know it. */
function sharedKey({ store, tokens: { approver } }: Settings): string | undefined {
  return store.key ?? (approver && scryptSync(approver, 'shellgate store key', 32).toString('base64url'));
}

function newKey(): string {
  return randomBytes(32).toString('base64url');
}

function otherKey(): Error {
  return invalidInput(
    'SHELLGATE_STORE_KEY',
    'the store is signed with another key. Set this variable to the content of `store-key` in the state folder of a replica that uses the store',
  );
}
