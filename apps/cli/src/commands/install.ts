import { applyChange, HOSTS, hostNamed, planChange, settingsFile } from '@shellgate/hooks';
import { createRedactor, visible } from '@shellgate/text';
import type { Command } from 'commander';
import { createPatch } from 'diff';

interface Flags {
  readonly project?: boolean;
  readonly remove?: boolean;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<host>', HOSTS.map(({ name }) => name).join(', '))
    .option('--project', "change this project's settings instead of the user's")
    .option('--remove', 'take the hook out again')
    .option('--dry-run', 'show the change without making it')
    .action(install);
}

function install(name: string, { project, remove, dryRun }: Flags): void {
  const host = hostNamed(name);
  const change = planChange(host, settingsFile(host, project ? 'project' : 'user'), remove ? 'remove' : 'add');
  const { file, before, after } = change;
  if (before === after) {
    console.log(visible(`The hook is ${remove ? 'not' : 'already'} in ${file}. Nothing was changed.`));
    return;
  }
  const patch = createPatch(file, before, after, undefined, undefined, { context: 2 }).replaceAll('\r', '');
  console.log(visible(createRedactor([]).redact(patch.slice(patch.indexOf('\n--- ') + 1))));
  if (dryRun) return;
  applyChange(change);
  console.log(`The hook was ${remove ? 'removed' : 'added'}. Restart ${host.title} for that to take effect.`);
  if (!remove && host.setup.note) console.log(host.setup.note);
}
