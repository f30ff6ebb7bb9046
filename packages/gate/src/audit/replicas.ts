// Each replica keeps its own audit log. Through the store, any of them can ask the others for a page of theirs.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditPage } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { type AuditSearch, makeFolder, searchAudit } from '@shellgate/store';
import type { Resources } from '../resources.ts';
import { keys } from '../storage/keys.ts';
import { PeriodicTask } from '../support/periodic-task.ts';
import { readSecretFile } from '../support/secret-file.ts';

export interface Replica {
  /** Names its state folder, and is kept in it. */
  readonly id: string;
  readonly host: string;
  readonly home: string;
  /** It wrote nothing later than this, unless it is still running. */
  readonly activeUntil: string;
}

const CHECK_INTERVAL_MS = 100;
const POLL_MS = 20;
const RENEW_MS = 3000;
const LEASE_MS = 15_000;
const ANSWER_MS = 30_000;

const idFile = (home: string) => join(home, 'replica-id');

export async function listReplicas({ store }: Resources): Promise<Replica[]> {
  return (await store.list(keys.replica())).map(([, text]) => JSON.parse(text));
}

/** Its state folder is on this machine or on a shared volume, so it can be read even after the replica has stopped. */
export function isReadableHere({ id, home }: Replica): boolean {
  return attempt(() => readSecretFile(idFile(home))) === id;
}

/** Gives nothing if the replica is not running, or does not answer. */
export async function askReplica(
  { store }: Resources,
  replica: Replica,
  search: AuditSearch,
  signal?: AbortSignal,
): Promise<AuditPage | undefined> {
  const isRunning = async () => (await store.get(keys.replicaLease(replica.id))) !== undefined;
  if (!(await isRunning())) return undefined;
  const id = randomUUID();
  const deadline = Date.now() + ANSWER_MS;
  await store.commit([{ key: keys.auditQuery(replica.id, id), value: JSON.stringify(search), lifetimeMs: ANSWER_MS }]);
  while (Date.now() < deadline && (await isRunning())) {
    await sleep(POLL_MS, undefined, { signal });
    const answer = await store.get(keys.auditAnswer(id));
    if (answer === undefined) continue;
    await store.commit([{ key: keys.auditAnswer(id), value: null }]);
    return JSON.parse(answer) ?? undefined;
  }
  return undefined;
}

/** Makes this gate's state folder known to the other replicas, and answers their searches of it. */
export class AuditResponder {
  readonly #resources: Resources;
  readonly #id: string;
  readonly #periodicTask: PeriodicTask;
  readonly #stopping = new AbortController();
  #renewedAt = 0;

  constructor(resources: Resources) {
    const { home } = resources.settings;
    this.#resources = resources;
    makeFolder(home);
    // Of several gates that share the folder, the first names it.
    attempt(() => writeFileSync(idFile(home), randomUUID(), { flag: 'wx', mode: 0o600 }));
    this.#id = readSecretFile(idFile(home)) ?? randomUUID();
    // The sweep reports an outage of the store.
    this.#periodicTask = new PeriodicTask(() => this.#round().catch(() => {}), CHECK_INTERVAL_MS);
  }

  async announce(): Promise<void> {
    const { settings, store } = this.#resources;
    const activeUntil = new Date(Date.now() + LEASE_MS).toISOString();
    const replica: Replica = { id: this.#id, host: hostname(), home: settings.home, activeUntil };
    const lifetimeMs = settings.audit.retentionDays * 86_400_000;
    await store.commit([
      { key: keys.replica(this.#id), value: JSON.stringify(replica), lifetimeMs },
      { key: keys.replicaLease(this.#id), value: '', lifetimeMs: LEASE_MS },
    ]);
    this.#renewedAt = Date.now();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#periodicTask.stop();
    await this.#resources.store.commit([{ key: keys.replicaLease(this.#id), value: null }]).catch(() => {});
  }

  async #round(): Promise<void> {
    const { store } = this.#resources;
    if (Date.now() - this.#renewedAt > RENEW_MS) await this.announce();
    const prefix = keys.auditQuery(this.#id);
    for (const [key, text] of await store.list(prefix)) {
      // A long search must not hold up the lease, or the searches after it.
      if (await store.commit([{ key, expected: text, value: null }])) {
        this.#answer(key.slice(prefix.length), JSON.parse(text)).catch(() => {});
      }
    }
  }

  async #answer(id: string, search: AuditSearch): Promise<void> {
    const { settings, store } = this.#resources;
    const page = await searchAudit([settings.home], search, this.#stopping.signal).catch(() => null);
    await store.commit([{ key: keys.auditAnswer(id), value: JSON.stringify(page), lifetimeMs: ANSWER_MS }]);
  }
}
