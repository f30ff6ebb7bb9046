import { resolve } from 'node:path';
import type { EvaluateRequest, Report } from '@shellgate/protocol';
import { branchesOf, inheritedIn } from './destinations.ts';
import { gitStateOf } from './git-state.ts';
import { LIMITS, PATHS } from './rules.ts';
import { Scripts } from './scripts.ts';
import { type Environment, Sharing, type Withhold } from './sharing.ts';
import { nameBelow, realPath, type Workspace } from './workspace.ts';

export interface GatherSettings {
  /** Keeps back more files than those that the client takes for secrets. */
  readonly withhold?: Withhold;
  /** The variables that commands inherit, if they are not this process's. */
  readonly environment?: Environment;
}

/** Answers what a gate says it lacks, as far as that is safe. `missing` comes from the server, and may be anything. */
export async function gather(
  workspace: Workspace,
  { command, context }: EvaluateRequest,
  missing: unknown,
  { withhold, environment = process.env }: GatherSettings,
): Promise<Report> {
  const { files, paths, folders, git, branches, inherited } = Object(missing);
  const described = (names: unknown): string[] =>
    (Array.isArray(names) ? names.slice(0, LIMITS.files) : []).flatMap(
      (name) => (typeof name === 'string' && workspace.describe(name)) || [],
    );
  const sharing = new Sharing(workspace, environment, withhold);
  const cwd = nameBelow(workspace.root, realPath(resolve(workspace.root, context?.cwd ?? '.')) ?? '.') ?? '.';
  const scripts = new Scripts(workspace, sharing, cwd);
  described(paths);
  const listed = new Set(described(folders).filter((name) => workspace.isFolder(name)));
  scripts.gather(described(files), [command].flat().join(' '));

  // A folder's listing tells the gate which of a script's paths do not exist.
  for (const folder of scripts.folders) if (workspace.find(folder) === folder) workspace.list(folder);
  for (const folder of listed)
    for (const name of workspace.list(folder)) if (!PATHS.notWalked.test(name)) listed.add(name);

  // What a script does is not known yet, so all that it might need goes with it.
  const texts = [...scripts.files.values()];
  const needsBranches = branches === true || texts.some((text) => /\bgit\b/.test(text));
  const [state, refs] = await Promise.all([
    git === true || texts.length > 0 ? gitStateOf(workspace, sharing, scripts.files) : undefined,
    needsBranches ? branchesOf(workspace, environment) : undefined,
  ]);
  const report = {
    files: Object.fromEntries(scripts.files),
    entries: Object.fromEntries(workspace.entries),
    branches: refs,
    inherited: inherited === true || texts.length > 0 ? inheritedIn(environment, sharing) : undefined,
  };
  const fits = (each: Report): boolean => Buffer.byteLength(JSON.stringify(each)) <= LIMITS.reportBytes;
  return [{ ...report, git: state }, report].find(fits) ?? { files: report.files };
}
