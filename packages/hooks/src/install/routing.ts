import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findRepository } from '@shellgate/gate/internal';
import type { SandboxStatus } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import type { AgentHost } from '../hosts/port.ts';
import { hasOwnSandbox, settingsInForce } from '../routing/claude-settings.ts';
import { HAS_BASH, SHELL_FOLDER } from './command.ts';
import type { SettingsText } from './settings-text.ts';

const PREFIX = 'CLAUDE_CODE_SHELL_PREFIX';
/** The prefix is one word, so the Node that restarts the resident gate is named apart. */
const ROUTING = { [PREFIX]: join(SHELL_FOLDER, 'claude-shell.sh'), SHELLGATE_NODE: process.execPath };

/** Why this host's commands cannot go through the sandbox here, if so. Completes "…, because". */
export async function routingObstacle(
  host: AgentHost,
  selfTest: () => Promise<SandboxStatus>,
): Promise<string | undefined> {
  if (host.unrouted) return host.unrouted;
  if (!HAS_BASH) return 'this system has no /bin/bash';
  const isClaude = host.name === 'claude';
  const script = isClaude ? ROUTING[PREFIX] : join(SHELL_FOLDER, 'opencode', 'sh');
  if (!attempt(() => accessSync(script, constants.X_OK) ?? true)) return `${script} is not executable`;
  const obstacle = isClaude && prefixObstacle();
  if (obstacle) return obstacle;
  const { kind, advice = '' } = await selfTest();
  if (kind === 'off') return '`execution.confinement` is off';
  return kind === 'none' ? `the self-test failed. ${advice}`.replace(/\.$/, '') : undefined;
}

function prefixObstacle(): string | undefined {
  // Claude Code would take the rest of the path for options.
  if (SHELL_FOLDER.includes(' -')) return "shellgate's own path holds a space before a dash";
  if (hasOwnSandbox(project(), homedir(), process.env)) return 'its own sandbox is in force';
  const prefix = prefixInForce();
  return prefix && !isOurs(prefix) ? `${PREFIX} is already set to another program` : undefined;
}

export function isPrefixSet(): boolean {
  return prefixInForce() === ROUTING[PREFIX];
}

export function setRouting(settings: SettingsText, isOn: boolean): void {
  const variables = () => Object(settings.content.env);
  if (!isOn && !isOurs(variables()[PREFIX])) return;
  for (const [name, value] of Object.entries(ROUTING)) {
    if (!isOn) settings.remove(['env', name]);
    else if (variables()[name] !== value) settings.set(['env', name], value);
  }
  if (Object.keys(variables()).length === 0) settings.remove(['env']);
}

function prefixInForce(): unknown {
  const given = settingsInForce(project(), homedir(), process.env).map(({ env }) => Object(env)[PREFIX]);
  return given.find(Boolean) ?? process.env[PREFIX];
}

function isOurs(prefix: unknown): boolean {
  return String(prefix).endsWith('/shell/claude-shell.sh');
}

function project(): string {
  return findRepository(process.cwd()) ?? process.cwd();
}
