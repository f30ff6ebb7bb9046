import { askResident } from '@shellgate/hooks';
import type { Command } from 'commander';

export function define(command: Command): void {
  command.option('--start', 'start it in the background, unless it is running').action(async ({ start }) => {
    if (start) process.exit((await askResident('ping')) === undefined ? 1 : 0);
    const { serveResident } = await import('@shellgate/hooks/resident');
    await serveResident(async () => (await import('@shellgate/server/resident-page')).startPage());
    process.exit(0);
  });
}
