import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const fileIn = (stateFolder: string) => join(stateFolder, 'server.json');

/** Tells other commands on this machine where the service listens. Returns the way to take that back. */
export function announceAddress(stateFolder: string, url: string): () => void {
  writeFileSync(fileIn(stateFolder), JSON.stringify({ version: 1, url }), { mode: 0o600 });
  return () => {
    if (announcedAddress(stateFolder) === url) rmSync(fileIn(stateFolder));
  };
}

export function announcedAddress(stateFolder: string): string | undefined {
  try {
    return JSON.parse(readFileSync(fileIn(stateFolder), 'utf8')).url;
  } catch {
    return undefined;
  }
}
