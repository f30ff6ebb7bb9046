import { homedir } from 'node:os';
import { Tracked } from './git/tracked.ts';
import { Pipes } from './output/pipes.ts';
import { realPath } from './paths.ts';
import type { RunnerOptions } from './port.ts';
import type { Launch, RunningProcess } from './process/launch.ts';
import { Reaper } from './process/reaper.ts';
import { removeFolder, Scratch } from './process/scratch.ts';
import { unconfinedStarter } from './process/unconfined.ts';

export type ProcessVariables = Readonly<Record<string, string>>;

/** The service's settings and machine, which every run shares. */
export interface RunnerHost extends RunnerOptions {
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  readonly scratch: Scratch;
  readonly reaper: Reaper;
  readonly pipes: Pipes;
  readonly tracked: Tracked;
  readonly startUnconfined: (launch: Launch) => RunningProcess;
}

export function openHost({ environment = process.env, ...options }: RunnerOptions): RunnerHost {
  const scratch = new Scratch();
  const reaper = new Reaper(scratch);
  return {
    ...options,
    environment,
    home: realPath(environment.HOME ?? homedir()),
    stateFolder: realPath(options.stateFolder),
    scratch,
    reaper,
    pipes: new Pipes(scratch),
    tracked: new Tracked(scratch),
    startUnconfined: unconfinedStarter(reaper),
  };
}

export async function closeHost({ scratch, reaper }: RunnerHost): Promise<void> {
  await removeFolder(scratch.root);
  await reaper.dismiss();
}
