import { loadSettings } from '@shellgate/gate';
import { Resources } from '@shellgate/gate/internal';
import { applyChange, HOSTS, hostNamed, planChange, routingObstacle, settingsFile } from '@shellgate/hooks';
import type { SandboxStatus } from '@shellgate/protocol';
import { createRedactor, visible } from '@shellgate/text';
import type { Command } from 'commander';
import { createPatch } from 'diff';

interface InstallCommandFlags {
  readonly project?: boolean;
  readonly sandbox: boolean;
  readonly remove?: boolean;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<host>', HOSTS.map(({ name }) => name).join(', '))
    .option('--project', "change this project's settings instead of the user's")
    .option('--no-sandbox', 'leave every command to the host, also tests and builds')
    .option('--remove', 'take the hook out again')
    .option('--dry-run', 'show the change without making it')
    .action(install);
}

async function install(name: string, { project, sandbox, remove, dryRun }: InstallCommandFlags): Promise<void> {
  const host = hostNamed(name);
  const obstacle = sandbox && !remove ? await routingObstacle(host, selfTest) : 'of --no-sandbox';
  const goal = remove ? 'remove' : obstacle ? 'add' : 'route';
  const change = planChange(host, settingsFile(host, project ? 'project' : 'user'), goal);
  const { file, before, after } = change;
  if (before === after) {
    console.log(visible(`The hook is ${remove ? 'not' : 'already'} in ${file}. Nothing was changed.`));
  } else {
    const patch = createPatch(file, before, after, undefined, undefined, { context: 2 }).replaceAll('\r', '');
    console.log(visible(createRedactor([]).redact(patch.slice(patch.indexOf('\n--- ') + 1))));
    if (dryRun) return;
    applyChange(change);
    console.log(`The hook was ${remove ? 'removed' : 'added'}. Restart ${host.title} for that to take effect.`);
    if (!remove && host.setup.note) console.log(host.setup.note);
  }
  if (goal === 'route') console.log("Tests, builds and other unseen code will run in shellgate's sandbox.");
  if (goal === 'add') console.log(visible(`${host.title} runs each command itself, because ${obstacle}.`));
}

async function selfTest(): Promise<SandboxStatus> {
  const resources = new Resources(loadSettings());
  try {
    return (await resources.runner()).sandbox;
  } finally {
    await resources.close();
  }
}
