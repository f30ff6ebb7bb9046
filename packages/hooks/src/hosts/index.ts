import { invalidInput } from '@shellgate/protocol/errors';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import type { Host } from './port.ts';

export const HOSTS: readonly Host[] = [claude, codex, gemini, cursor, copilot];

export function hostNamed(name: string): Host {
  const host = HOSTS.find((each) => each.name === name.toLowerCase());
  if (!host) throw invalidInput('host', `must be one of ${HOSTS.map((each) => each.name).join(', ')}`);
  return host;
}
