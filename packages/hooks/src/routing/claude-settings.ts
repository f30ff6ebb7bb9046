import { join } from 'node:path';
import { textOf } from '@shellgate/gate/internal';
import { parse } from 'jsonc-parser';
import { claude } from '../hosts/claude.ts';
import type { HostVariables } from '../hosts/port.ts';

const MANAGED = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

/** Claude Code's settings in this project, those that win first. */
export function settingsInForce(project: string, home: string, variables: HostVariables): Record<string, unknown>[] {
  return [
    join(MANAGED, 'managed-settings.json'),
    join(project, '.claude/settings.local.json'),
    join(project, claude.setup.projectFile),
    claude.setup.userFile(home, variables),
  ].map((file) => Object(parse(textOf(file))));
}

export function hasOwnSandbox(project: string, home: string, variables: HostVariables): boolean {
  const choices = settingsInForce(project, home, variables).map(({ sandbox }) => Object(sandbox).enabled);
  return choices.find((choice) => choice !== undefined) === true;
}
