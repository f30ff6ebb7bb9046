import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defaultStateFolder, installedAt } from '@shellgate/gate/internal';
import { attempt } from '@shellgate/protocol/plain';

/** The gate that this file names is the resident gate. Any other leaves, which settles races and upgrades alike. */
export const ADDRESS_FILE = 'address';
const FORMAT = '1';

export interface Address {
  readonly port: number;
  readonly hello: string;
  readonly proof: string;
  readonly pid: number;
  readonly build: number;
}

export const BIN = join(installedAt() ?? '', 'shellgate.cjs');

/** A copy of shellgate is known by when it was installed. */
export function buildOf(bin: string): number {
  return attempt(() => statSync(bin).ctimeMs) ?? 0;
}

export function ownStateFolder(): string {
  return resolve(process.env.SHELLGATE_HOME || defaultStateFolder());
}

export function residentFolder(stateFolder: string): string {
  return join(stateFolder, 'resident');
}

export function readAddress(folder: string): Address | undefined {
  const line = attempt(() => readFileSync(join(folder, ADDRESS_FILE), 'utf8')) ?? '';
  const [format, port, hello = '', proof = '', pid, build] = line.trim().split(' ');
  if (format !== FORMAT || !build) return undefined;
  return { port: Number(port), hello, proof, pid: Number(pid), build: Number(build) };
}

export function publishAddress(folder: string, { port, hello, proof, pid, build }: Address): void {
  const draft = join(folder, `${ADDRESS_FILE}.${pid}`);
  writeFileSync(draft, `${[FORMAT, port, hello, proof, pid, build].join(' ')}\n`, { mode: 0o600 });
  renameSync(draft, join(folder, ADDRESS_FILE));
}
