import type { GateOptions } from '@shellgate/gate';
import { ProfileName } from '@shellgate/protocol';
import { type Command, Option } from 'commander';

export interface SettingsFlags {
  readonly workspace?: string[];
  readonly profile?: ProfileName;
  readonly policy?: string;
}

/** The flags that every judging command shares. */
export function withSettingsFlags(command: Command): Command {
  return command
    .option('--workspace <dir>', 'a folder that agents work in (repeatable)', (dir, dirs: string[] = []) => [
      ...dirs,
      dir,
    ])
    .addOption(new Option('--profile <name>', 'the built-in rules to start from').choices(ProfileName.options))
    .option('--policy <file>', 'a YAML or JSON policy file');
}

export function gateOptions({ workspace, profile, policy }: SettingsFlags): GateOptions {
  return { workspaces: workspace, profile, policyFile: policy };
}
