// Whoever can write to the state folder can already read what is in it. A viewing link proves that much to the gate.
import { hash, randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const LIFETIME_MS = 10 * 60_000;

/** A link to the activity view that shows and cannot decide. It works once, since addresses end up in histories. */
export function viewingLink(url: string, home: string): string {
  const ticket = randomBytes(32).toString('base64url');
  const path = pathOf(ticket, home);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, '', { mode: 0o600 });
  return `${url}/ui/activity#ticket=${ticket}`;
}

export function redeemTicket(ticket: string, home: string): boolean {
  const path = pathOf(ticket, home);
  const stats = statSync(path, { throwIfNoEntry: false });
  rmSync(path, { force: true });
  return stats !== undefined && Date.now() - stats.mtimeMs < LIFETIME_MS;
}

function pathOf(ticket: string, home: string): string {
  return join(home, 'viewing-links', hash('sha256', ticket));
}
