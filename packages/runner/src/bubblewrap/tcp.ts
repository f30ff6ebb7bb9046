import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from '@shellgate/protocol/plain';

const LISTENING = '0A';

interface TcpSocket {
  readonly port: number;
  readonly remotePort: number;
  readonly state: string;
  readonly inode: string;
}

/** The TCP sockets of the network that this process is in. */
function socketsOf(pid: number | 'self'): TcpSocket[] {
  const tables = ['tcp', 'tcp6'].map((name) => attempt(() => readFileSync(`/proc/${pid}/net/${name}`, 'latin1')) ?? '');
  const rows = tables.join('').matchAll(/^ *\d+: \w+:(\w{4}) \w+:(\w{4}) (\w\w)(?: +\S+){5} +(\d+)/gm);
  return [...rows].map(([, port = '', remotePort = '', state = '', inode = '']) => ({
    port: Number.parseInt(port, 16),
    remotePort: Number.parseInt(remotePort, 16),
    state,
    inode,
  }));
}

export function listeningPorts(pid: number | 'self'): Set<number> {
  return new Set(socketsOf(pid).flatMap(({ state, port }) => (state === LISTENING ? port : [])));
}

/** Whether one of these processes, given by their folders in /proc, made the connection between two ports. */
export function madeConnection(pid: number, from: number, to: number, processes: readonly string[]): boolean {
  const links = socketsOf(pid)
    .filter(({ port, remotePort }) => port === from && remotePort === to)
    .map(({ inode }) => `socket:[${inode}]`);
  const holds = (folder: string, link: string) =>
    attempt(() => readdirSync(`${folder}/fd`))?.some(
      (fd) => attempt(() => readlinkSync(`${folder}/fd/${fd}`)) === link,
    );
  return links.length > 0 && links.every((link) => processes.some((folder) => holds(folder, link)));
}
