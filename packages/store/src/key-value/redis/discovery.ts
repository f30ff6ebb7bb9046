// What a sentinel, or a node of a cluster, knows of the servers that hold the gate's keys.
import type { RedisEndpoint } from '@shellgate/protocol/plain';
import type { Redis } from 'ioredis';
import { SLOT } from './scripts.ts';

export interface Layout {
  readonly primary: RedisEndpoint;
  /** How many replicas are up, and so could be promoted. */
  readonly replicas: number;
  /** Others that could be asked the same. */
  readonly peers: readonly RedisEndpoint[];
}

type Instance = Readonly<Record<string, string | undefined>>;

export async function askSentinel(sentinel: Redis, service: string): Promise<Layout> {
  const list = async (kind: string) => ((await sentinel.call('SENTINEL', kind, service)) as string[][]).map(instanceOf);
  const [address, replicas, peers] = await Promise.all([
    sentinel.call('SENTINEL', 'get-master-addr-by-name', service),
    list('replicas'),
    list('sentinels'),
  ]);
  const [host, port] = address as [string, string];
  const isUp = ({ flags = '' }: Instance) => !/s_down|disconnected/.test(flags);
  return {
    primary: { host, port: Number(port) },
    replicas: replicas.filter(isUp).length,
    peers: peers.filter(isUp).map(({ ip = '', port }) => ({ host: ip, port: Number(port) })),
  };
}

export async function askClusterNode(node: Redis, asked: RedisEndpoint): Promise<Layout> {
  const lines = String(await node.call('CLUSTER', 'NODES'))
    .trim()
    .split('\n');
  const nodes = lines.map((line) => {
    const [id, address = '', flags = '', primaryId, , , , , ...slots] = line.split(' ');
    // A node that has met no other does not know its own address.
    const [, ip, port] = /^(.*):(\d+)@/.exec(address) ?? [];
    const endpoint = { host: address.split(',')[1] || ip || asked.host, port: Number(port) };
    return { id, endpoint, primaryId, slots, isUp: !/(^|,)(fail|noaddr|handshake)(,|$)/.test(flags) };
  });
  const primary = nodes.find(({ slots }) => slots.some(holdsOurSlot));
  if (!primary) throw new Error(`no node of the cluster serves slot ${SLOT}`);
  const up = nodes.filter(({ isUp }) => isUp);
  return {
    primary: primary.endpoint,
    replicas: up.filter(({ primaryId }) => primaryId === primary.id).length,
    peers: up.map(({ endpoint }) => endpoint),
  };
}

function holdsOurSlot(range: string): boolean {
  const [first = Number.NaN, last = first] = range.split('-').map(Number);
  return first <= SLOT && SLOT <= last;
}

/** Fields and values alternate. */
function instanceOf(reply: readonly string[]): Instance {
  return Object.fromEntries(reply.flatMap((field, index) => (index % 2 === 0 ? [[field, reply[index + 1]]] : [])));
}
