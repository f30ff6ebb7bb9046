import { HOSTS } from '@shellgate/hooks';
import { launchHook } from '@shellgate/hooks/launch';
import type { Command } from 'commander';

export function define(command: Command): void {
  command
    .argument('<host>', HOSTS.map(({ name }) => name).join(', '))
    .addHelpText('after', "\nReads the host's call from stdin. `shellgate install HOST` has the host start it.")
    .action((host: string) => launchHook(host));
}
