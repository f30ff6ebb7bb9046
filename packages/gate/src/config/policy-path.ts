import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { GateOptions } from './load-settings.ts';
import { defaultStateFolder } from './state-folder.ts';

export function policyFileOf({ policyFile, home, environment = process.env }: GateOptions): string | undefined {
  const named = policyFile ?? environment.SHELLGATE_POLICY;
  const usual = join(home ?? (environment.SHELLGATE_HOME || defaultStateFolder()), 'policy.yaml');
  return named || existsSync(usual) ? resolve(named || usual) : undefined;
}
