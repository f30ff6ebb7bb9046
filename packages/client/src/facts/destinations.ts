// What decides where a push or a cloud tool lands. Settings files in the home folder are never read for a server.
import type { Report } from '@shellgate/protocol';
import { readBranches } from '@shellgate/protocol/git-branches';
import { LIMITS, VARIABLES } from './rules.ts';
import type { Environment, Sharing } from './sharing.ts';
import type { Workspace } from './workspace.ts';

export async function branchesOf({ root }: Workspace, environment: Environment): Promise<Report['branches']> {
  const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM } = environment;
  const variables = { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM };
  const found = await readBranches(root, variables).catch(() => undefined);
  if (!found || Object.keys(found.refs).length + found.settings.length > LIMITS.paths) return undefined;
  return { current: found.current, settings: found.settings, refs: found.refs };
}

/** A fixed list. One that is left out counts as not set, so where a value looks like a secret none is told. */
export function inheritedIn(environment: Environment, sharing: Sharing): Report['inherited'] {
  const told = VARIABLES.told.flatMap((name) => (environment[name] ? [[name, environment[name]] as const] : []));
  const set = VARIABLES.onlyWhetherSet.filter((name) => environment[name]).map((name) => [name, 'set'] as const);
  const isSafe = told.every(([, value]) => sharing.withoutSecrets(value) === value);
  return isSafe ? Object.fromEntries([...told, ...set]) : undefined;
}
