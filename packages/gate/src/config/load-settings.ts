import { resolve } from 'node:path';
import { firstFault, invalidInput, Settings, type SettingsInput } from '@shellgate/protocol';
import { VARIABLES } from '@shellgate/protocol/settings/variables';
import { defaultStateFolder } from './state-folder.ts';

export interface GateOptions extends SettingsInput {
  readonly policyFile?: string;
  /** Where `SHELLGATE_*` variables are read; the process's own by default. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
}

type Tree = Record<string, unknown>;

/** Options win over variables, and variables over the policy file. A bad value is named as it was given. */
export function loadSettings({ policyFile, environment = process.env, ...options }: GateOptions = {}): Settings {
  const variables = Object.entries(VARIABLES).filter(([name]) => environment[name]);
  const layers = variables.map(([name, { setting }]) => nested(setting, environment[name]));
  const parsed = Settings.safeParse([...layers, options].reduce<Tree>(merged, {}));
  if (!parsed.success) {
    const { path, message } = firstFault(parsed.error);
    const field = path.join('.');
    throw invalidInput(variables.find(([, { setting }]) => setting === field)?.[0] ?? field, message);
  }
  const { home = defaultStateFolder(), workspaces } = parsed.data;
  return { ...parsed.data, policyFile, home: resolve(home), workspaces: workspaces.map((folder) => resolve(folder)) };
}

/** The values that no output may hold. */
export function secretsOf(settings: Settings): string[] {
  return Object.values(VARIABLES)
    .filter(({ secret }) => secret)
    .map(({ setting }) =>
      setting.split('.').reduce<unknown>((tree, key) => (isTree(tree) ? tree[key] : undefined), settings),
    )
    .filter((value) => typeof value === 'string');
}

function nested(setting: string, value: unknown): Tree {
  return setting.split('.').reduceRight((inner, key) => ({ [key]: inner }), value) as Tree;
}

function merged(base: Tree, layer: Tree): Tree {
  const result = { ...base };
  for (const [key, value] of Object.entries(layer)) {
    const earlier = result[key];
    if (value !== undefined) result[key] = isTree(value) ? merged(isTree(earlier) ? earlier : {}, value) : value;
  }
  return result;
}

function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
