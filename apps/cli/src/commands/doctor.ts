import { styleText } from 'node:util';
import { visibleLine } from '@shellgate/text';
import type { Command } from 'commander';
import { examine } from '../doctor/examine.ts';
import { gateOptions, type SettingsFlags, withSettingsFlags } from '../settings-options.ts';

const COLOURS = { ok: 'green', off: 'dim', warn: 'yellow', fail: 'red' } as const;

export function define(command: Command): void {
  withSettingsFlags(command)
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExits with 1 if a check fails. A configured model is asked about a dozen sample commands.')
    .action(doctor);
}

async function doctor({ json, ...flags }: SettingsFlags & { readonly json?: boolean }): Promise<void> {
  const checks = await examine(gateOptions(flags));
  if (checks.some(({ state }) => state === 'fail')) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(checks));
  for (const { subject, state, detail, mend } of checks) {
    const label = styleText(COLOURS[state], state.padEnd(4), { stream: process.stdout });
    console.log(`${label}  ${subject.padEnd(9)} ${visibleLine(detail)}`);
    if (mend) console.log(`${' '.repeat(15)} ${visibleLine(mend)}`);
  }
}
