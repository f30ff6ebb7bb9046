import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { createClient } from '@shellgate/client';
import { announcedAddress, defaultStateFolder } from '@shellgate/gate/internal';
import { askResident, ownStateFolder, residentFolder } from '@shellgate/hooks';
import type { GateApi } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/plain';
import type { Command } from 'commander';

export interface ServiceFlags {
  readonly url?: string;
  readonly json?: boolean;
}

export function withServiceFlags(command: Command): Command {
  return command
    .option('--url <address>', 'the service (default: SHELLGATE_URL, or the one running from the state folder)')
    .option('--json', 'print JSON');
}

export function serviceAddress({ url }: ServiceFlags): string | undefined {
  const { SHELLGATE_URL, SHELLGATE_HOME, SHELLGATE_PUBLIC_URL } = process.env;
  return url || SHELLGATE_URL || announcedAddress(SHELLGATE_HOME || defaultStateFolder()) || SHELLGATE_PUBLIC_URL;
}

/** The token is never a flag, since other processes can read a command line. */
export async function connect(flags: ServiceFlags, fallbackToken?: string): Promise<GateApi> {
  const { SHELLGATE_APPROVER_TOKEN } = process.env;
  const address = serviceAddress(flags) || (await residentAddress());
  if (!address)
    throw invalidInput('--url', 'no service is running from this state folder. Start one, or give its address');
  return createClient({ url: address, token: SHELLGATE_APPROVER_TOKEN || fallbackToken || (await askForToken()) });
}

/** Where hooks are in use, their gate serves approvers too. */
async function residentAddress(): Promise<string | undefined> {
  return existsSync(residentFolder(ownStateFolder())) ? askResident('page') : undefined;
}

async function askForToken(): Promise<string> {
  if (!process.stdin.isTTY) throw invalidInput('SHELLGATE_APPROVER_TOKEN', "is not set. It holds the approver's token");
  // With no output stream, nothing that is typed is echoed.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  process.stderr.write('Approver token: ');
  try {
    return await terminal.question('');
  } catch {
    throw invalidInput('token', 'none was typed');
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}
