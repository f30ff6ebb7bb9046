import { stopResident } from '@shellgate/hooks';
import type { Command } from 'commander';

export function define(command: Command): void {
  command
    .addHelpText('after', '\nCommands that it is running end too. The next hook starts it again.')
    .action(async () =>
      console.log((await stopResident()) ? 'The resident gate has stopped.' : 'No resident gate is running.'),
    );
}
