import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder } from '@shellgate/store';

export function readSecretFile(path: string): string | undefined {
  return (existsSync(path) && readFileSync(path, 'utf8').trim()) || undefined;
}

/** Only the gate's own user can read the file. */
export function writeSecretFile(path: string, secret: string): string {
  makeFolder(dirname(path));
  writeFileSync(path, `${secret}\n`, { mode: 0o600, flush: true });
  return secret;
}
