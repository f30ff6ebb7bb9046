import { loadSettings } from '@shellgate/gate';
import { allowOnce } from '@shellgate/hooks';
import { visible, visibleLine } from '@shellgate/text';
import type { Command } from 'commander';

export function define(command: Command): void {
  command.argument('<id>', "the id in the hook's refusal").action(allow);
}

async function allow(id: string): Promise<void> {
  const { command, context, reason } = await allowOnce(loadSettings(), id.toLowerCase());
  console.log(`Allowed once, in ${visibleLine(context.cwd)}:\n\n${visible(String(command))}\n\n${visibleLine(reason)}`);
}
