import { statSync, unwatchFile, watchFile } from 'node:fs';
import { resolve } from 'node:path';
import { workspaceFault } from '@shellgate/analyzer';
import { faultsInRules, toolsThatAreBuiltIn } from '@shellgate/policy';
import { firstFault, invalidInput, Settings, type SettingsInput } from '@shellgate/protocol';
import { attempt, VARIABLES } from '@shellgate/protocol/plain';
import { hostHome, hostPath } from '../evaluation/context.ts';
import { fileLayer } from './file-layer.ts';
import { layerWith, merged } from './layers.ts';
import { policyFileOf } from './policy-path.ts';
import { defaultStateFolder } from './state-folder.ts';

export interface GateOptions extends SettingsInput {
  /** By default `SHELLGATE_POLICY`, or `policy.yaml` in the state folder if it is there. */
  readonly policyFile?: string;
  /** Where `SHELLGATE_*` variables are read; the process's own by default. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
}

const POLL_MS = 300;

/** Options win over variables, and variables over the policy file. A bad value is named as it was given. */
export function loadSettings(given: GateOptions = {}): Settings {
  const { policyFile: _, environment = process.env, ...options } = given;
  const policyFile = policyFileOf(given);
  const file = policyFile === undefined ? undefined : fileLayer(policyFile, options.workspaces);
  const variables = Object.entries(VARIABLES).filter(([name]) => environment[name]);
  const layers = variables.map(([name, { setting }]) => layerWith(setting, environment[name]));
  // Compiling the schema would take longer than its one use.
  const parsed = Settings.safeParse(merged(file?.layer ?? {}, ...layers, options), { jitless: true });
  const [fault] = parsed.success
    ? options.rules || options.forbiddenPatterns
      ? faultsInRules(parsed.data)
      : []
    : [firstFault(parsed.error)];
  if (fault || !parsed.success) {
    const field = fault?.path.join('.') ?? '';
    throw invalidInput(variables.find(([, { setting }]) => setting === field)?.[0] ?? field, fault?.message ?? '');
  }

  const home = resolve(parsed.data.home ?? defaultStateFolder());
  const shadowed = toolsThatAreBuiltIn(parsed.data).map((name) => `programs.${name} is ignored: its spec is built in.`);
  return {
    ...parsed.data,
    policyFile,
    home,
    workspaces: parsed.data.workspaces.map((folder) => checkedWorkspace(folder, home)),
    warnings: [...(file?.warnings ?? []), ...shadowed],
    watch: policyFile === undefined ? undefined : watcherOf(policyFile, () => loadSettings({ ...given, policyFile })),
  };
}

function checkedWorkspace(folder: string, stateFolder: string): string {
  const path = hostPath(resolve(folder));
  const isFolder = attempt(() => statSync(path).isDirectory());
  const fault = isFolder
    ? workspaceFault(path, { home: hostHome(), stateFolder: hostPath(stateFolder) })
    : 'is not a folder';
  if (fault) throw invalidInput('workspaces', `${folder} cannot be a workspace because it ${fault}`);
  return path;
}

/** Polls, because editors and configuration tools replace a file rather than write to it. */
function watcherOf(path: string, reload: () => Settings): Settings['watch'] {
  return (onChange, onFault) => {
    const onStat = (): void => {
      try {
        onChange(reload());
      } catch (error) {
        onFault?.(`The policy was not changed. ${(error as Error).message}`);
      }
    };
    watchFile(path, { interval: POLL_MS, persistent: false }, onStat);
    return () => unwatchFile(path, onStat);
  };
}
