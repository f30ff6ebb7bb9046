import { loadSettings } from '@shellgate/gate';
import { announceAddress } from '@shellgate/gate/internal';
import { startServer } from '@shellgate/server';
import { type Command, InvalidArgumentError } from 'commander';
import { banner } from '../service/banner.ts';
import { defaultWorkspace } from '../service/workspace.ts';
import { gateOptions, type SettingsFlags, withSettingsFlags } from '../settings-options.ts';

interface ServeCommandFlags extends SettingsFlags {
  readonly host?: string;
  readonly port?: number;
  readonly playground?: boolean;
}

export function define(command: Command): void {
  withSettingsFlags(command)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <number>', 'the port to listen on; 0 takes a free one (default: 7300)', parsePort)
    .option('--playground', 'with no workspace configured, make a small one to try things in')
    .action(serve);
}

async function serve({ host, port, playground = false, ...flags }: ServeCommandFlags): Promise<void> {
  const stopAsked = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const options = { ...gateOptions(flags), server: { host, port } };
  const settings = loadSettings(options);
  const { workspaces, warning } =
    settings.workspaces.length > 0 ? { workspaces: options.workspaces } : defaultWorkspace(settings.home, playground);

  const server = await startServer({ ...options, workspaces });
  const withdrawAddress = announceAddress(settings.home, server.url);
  console.log(await banner(server, warning));

  await stopAsked;
  withdrawAddress();
  await server.stop();
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}
