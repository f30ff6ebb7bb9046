import { type AuditPage, AuditQuery, parseInput } from '@shellgate/protocol';
import { type AuditSearch, mergePages, searchAudit } from '@shellgate/store';
import type { Actor } from '../callers/actor.ts';
import type { Resources } from '../resources.ts';
import { askReplica, isReadableHere, listReplicas } from './replicas.ts';

/** One page of the audit log of every replica. It says whose records it could not get. */
export async function searchAllReplicas(
  resources: Resources,
  actor: Actor,
  query: unknown,
  signal?: AbortSignal,
): Promise<AuditPage> {
  const { home } = resources.settings;
  const search: AuditSearch = { ...parseInput(AuditQuery, query, 'query'), folders: actor.workspaces };
  const replicas = resources.stores.isShared ? await listReplicas(resources) : [];
  const near = replicas.filter(isReadableHere);
  const far = replicas.filter((replica) => !near.includes(replica));
  const [own, ...answers] = await Promise.all([
    searchAudit([...new Set([home, ...near.map((replica) => replica.home)])], search, signal),
    ...far.map((replica) => askReplica(resources, replica, search, signal)),
  ]);
  const page = mergePages([own, ...answers.flatMap((answer) => answer ?? [])], search.limit);
  const earliest = page.next ?? search.since ?? '';
  const unreachable = far
    .filter(({ activeUntil }, index) => !answers[index] && activeUntil >= earliest)
    .map(({ host, home }) => `${host}:${home}`);
  return unreachable.length > 0 ? { ...page, unreachable } : page;
}
