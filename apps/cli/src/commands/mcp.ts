import { isWithin } from '@shellgate/analyzer';
import { createGate, loadSettings } from '@shellgate/gate';
import { hostPath } from '@shellgate/gate/internal';
import { agentClient } from '@shellgate/hooks';
import { gateOptionsFrom, serveOverStdio, shellServerSettings } from '@shellgate/mcp';
import { type Caller, invalidInput } from '@shellgate/protocol';
import type { Command } from 'commander';
import { defaultWorkspace } from '../service/workspace.ts';
import { gateOptions, type SettingsFlags, withSettingsFlags } from '../settings-options.ts';

interface McpCommandFlags extends SettingsFlags {
  readonly url?: string;
}

/** Whoever starts the process owns it, so its client's user may approve. The model has no tool to do so. */
const CALLER: Caller = { name: 'mcp', role: 'self-approve' };

export function define(command: Command): void {
  withSettingsFlags(command)
    .option('--url <address>', 'pass calls to this shellgate server, with SHELLGATE_AGENT_TOKEN')
    .action(({ url, ...flags }: McpCommandFlags) => (url ? relay(url, flags) : serve(flags)));
}

async function serve(flags: SettingsFlags): Promise<void> {
  const settings = shellServerSettings(process.env);
  const options = gateOptions(flags);
  const configured = loadSettings(options);
  const hasOwn = configured.workspaces.length > 0;
  const { workspaces, warning } = hasOwn
    ? { workspaces: options.workspaces }
    : defaultWorkspace(configured.home, false);
  if (warning) console.error(`shellgate: ${warning}`);
  const here = configured.workspaces.some((folder) => isWithin(hostPath('.'), folder)) ? process.cwd() : undefined;
  const defaultDirectory = configured.execution.defaultDirectory ?? here;
  if (settings.path) process.env.PATH = settings.path;

  const execution = { ...gateOptionsFrom(settings, configured), defaultDirectory };
  const gate = createGate({ ...options, workspaces, execution });
  gate.on('warning', (message) => console.error(`shellgate: ${message}`));
  try {
    await serveOverStdio({ api: gate.as(CALLER), caller: CALLER.name, settings });
  } finally {
    await gate.close();
  }
}

async function relay(url: string, flags: SettingsFlags): Promise<void> {
  const settings = shellServerSettings(process.env);
  const { outputLimitBytes, passVariables, path } = settings;
  if (Object.keys(flags).length > 0 || outputLimitBytes || passVariables.length > 0 || path) {
    throw invalidInput(
      '--url',
      "that server's own policy, workspaces, output limit and environment apply. Set them there",
    );
  }
  await serveOverStdio({ api: agentClient(loadSettings(), url), caller: CALLER.name, settings });
}
