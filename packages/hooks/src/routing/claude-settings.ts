import { join } from 'node:path';
import { textOf } from '@shellgate/gate/internal';
import { parse } from 'jsonc-parser';
import { claude } from '../hosts/claude.ts';
import type { HostVariables } from '../hosts/port.ts';

const MANAGED = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

/** Claude Code's settings in this project, those that win first. */
export function settingsInForce(project: string, home: string, variables: HostVariables): Record<string, unknown>[] {
  return textsInForce(project, home, variables).map((text) => Object(parse(text)));
}

/** Asked for each command, so a file that cannot hold the key is not parsed. */
export function hasOwnSandbox(project: string, home: string, variables: HostVariables): boolean {
  const choices = textsInForce(project, home, variables)
    .filter((text) => /sandbox|\\u/.test(text))
    .map((text) => parse(text)?.sandbox?.enabled);
  return choices.find((choice) => choice !== undefined) === true;
}

function textsInForce(project: string, home: string, variables: HostVariables): string[] {
  return [
    join(MANAGED, 'managed-settings.json'),
    join(project, '.claude/settings.local.json'),
    join(project, claude.setup.projectFile),
    claude.setup.userFile(home, variables),
  ].map((file) => textOf(file));
}
