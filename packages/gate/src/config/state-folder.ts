import { homedir } from 'node:os';
import { join } from 'node:path';

export function defaultStateFolder(): string {
  return join(homedir(), '.shellgate');
}
