import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isWithin } from '@shellgate/analyzer/paths/path';
import { layerWith, merged } from '@shellgate/gate/config/layers';
import { policyFileOf } from '@shellgate/gate/config/policy-path';
import { hostHome, hostPath } from '@shellgate/gate/evaluation/context';
import { digest } from '@shellgate/gate/support/digest';
import type { Settings } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/attempt';
import { VARIABLES } from '@shellgate/protocol/settings/variables';
import type { Project } from './project.ts';
import type { Surroundings } from './run.ts';

/** Checking settings takes longer than all the rest, so the result is kept under everything that it came from. */
export async function settingsFor({ workspaces }: Project, { cache, loadServices }: Surroundings): Promise<Settings> {
  const policyFile = policyFileOf({});
  // A policy file that the agent can write may only tighten.
  const holder = workspaces.find((folder) => policyFile && isWithin(hostPath(policyFile), folder));
  const variables = Object.entries(VARIABLES).flatMap(([name, { setting }]) => {
    const value = process.env[name];
    return value && setting !== 'home' ? [{ setting, value }] : [];
  });
  const entryName = () => {
    const policy = policyFile && [policyFile, hostPath(policyFile), attempt(() => readFileSync(policyFile, 'utf8'))];
    return `settings-${digest(policy, holder, variables, hostHome(), resolve(process.env.SHELLGATE_HOME || '/'))}`;
  };

  const name = entryName();
  let text = cache.read(name)?.toString();
  if (text === undefined) {
    const loaded = (await loadServices()).loadSettings({ workspaces: holder ? [holder] : undefined });
    // Variables may hold secrets, so their values stay off the disk.
    text = JSON.stringify(merged(loaded, ...variables.map(({ setting }) => layerWith(setting, null))));
    const isUnchanged = entryName() === name;
    if (isUnchanged) cache.write(name, Buffer.from(text));
  }
  const given = variables.map(({ setting, value }) => layerWith(setting, value));
  return merged(JSON.parse(text), ...given, { workspaces }) as Settings;
}
