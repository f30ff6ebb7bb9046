// Real Redis servers on loopback that fail over within a few seconds.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { tempFolder } from './folders.js';
import { freePort, startRedis } from './redis.js';

const QUICK_SYNC = ['--repl-diskless-sync-delay', '0'];
const SERVICE = 'gate';

export async function redisCli({ port }, ...words) {
  return (await execa('redis-cli', ['-p', port, ...words])).stdout;
}

async function until(holds) {
  const deadline = Date.now() + 60_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Redis never got to: ${holds}`);
    await sleep(100);
  }
}

const hasSynced = async (replica) => (await redisCli(replica, 'INFO')).includes('master_link_status:up');
const stopAll = (servers) => () => Promise.all(servers.map((server) => server.stop()));
const hostsOf = (servers) => servers.map(({ port }) => `127.0.0.1:${port}`).join(',');

export async function startReplicated(count = 1) {
  const primary = await startRedis(QUICK_SYNC);
  const flags = [...QUICK_SYNC, '--replicaof', '127.0.0.1', primary.port];
  const replicas = await Promise.all(Array.from({ length: count }, () => startRedis(flags)));
  for (const replica of replicas) await until(() => hasSynced(replica));
  // A new replica is counted once it has first reported back.
  await until(async () => (await redisCli(primary, 'INFO')).match(/state=online/g)?.length === count);
  return { url: primary.url, primary, replicas, stop: stopAll([primary, ...replicas]) };
}

export async function startSentinelGroup({ replicas: count = 1, sentinels: watchers = 1 } = {}) {
  const { primary, replicas } = await startReplicated(count);
  const settings = [
    `monitor ${SERVICE} 127.0.0.1 ${primary.port} ${Math.floor(watchers / 2) + 1}`,
    `down-after-milliseconds ${SERVICE} 2000`,
    `failover-timeout ${SERVICE} 5000`,
  ].map((line) => `sentinel ${line}\n`);
  const startSentinel = () => {
    const file = join(tempFolder({ 'sentinel.conf': settings.join('') }), 'sentinel.conf');
    return startRedis([], { first: [file, '--sentinel'], ready: '+slave' });
  };
  const sentinels = await Promise.all(Array.from({ length: watchers }, startSentinel));
  const knowsAll = async (sentinel) =>
    (await redisCli(sentinel, 'INFO')).includes(`slaves=${count},sentinels=${watchers}`) &&
    (await redisCli(sentinel, 'SENTINEL', 'replicas', SERVICE)).match(/link-status\nok/g)?.length === count;
  for (const sentinel of sentinels) await until(() => knowsAll(sentinel));
  const url = `redis+sentinel://${hostsOf(sentinels)}/${SERVICE}`;
  return { url, primary, replicas, sentinels, stop: stopAll([primary, ...replicas, ...sentinels]) };
}

/** Three primaries. With `replicated`, the one that holds the gate's keys has a replica. */
export async function startCluster({ replicated = false } = {}) {
  const startNode = async () => {
    const bus = await freePort();
    const flags = ['--cluster-enabled', 'yes', '--cluster-port', bus, '--cluster-node-timeout', '2000'];
    return { ...(await startRedis([...QUICK_SYNC, ...flags])), bus };
  };
  const nodes = await Promise.all(Array.from({ length: replicated ? 4 : 3 }, startNode));
  const starts = [0, 5461, 10_923, 16_384];
  for (const [index, node] of nodes.entries()) {
    if (index < 3) await redisCli(node, 'CLUSTER', 'ADDSLOTSRANGE', `${starts[index]}`, `${starts[index + 1] - 1}`);
    for (const other of nodes.slice(0, index))
      await redisCli(node, 'CLUSTER', 'MEET', '127.0.0.1', other.port, other.bus);
  }
  for (const node of nodes) await until(async () => (await redisCli(node, 'CLUSTER', 'INFO')).includes('state:ok'));
  const slot = Number(await redisCli(nodes[0], 'CLUSTER', 'KEYSLOT', '{shellgate}'));
  const primary = nodes[starts.findLastIndex((start) => start <= slot)];
  const replicas = nodes.slice(3);
  for (const replica of replicas) {
    const id = await redisCli(primary, 'CLUSTER', 'MYID');
    await redisCli(replica, 'CLUSTER', 'REPLICATE', id);
    await until(() => hasSynced(replica));
    for (const node of nodes)
      await until(async () => (await redisCli(node, 'CLUSTER', 'NODES')).includes(`slave ${id}`));
  }
  return { url: `redis+cluster://${hostsOf(nodes.slice(0, 3))}`, primary, replicas, nodes, stop: stopAll(nodes) };
}
