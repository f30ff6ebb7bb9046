import type { PublishedPort } from '@shellgate/protocol';
import type { ShellSession } from '../port.ts';
import type { Launch, RunningProcess } from '../process/launch.ts';
import type { Confinement } from './plan.ts';

/** What a sandbox with a network and processes for each session can tell about one. */
export interface SessionView extends Required<Pick<ShellSession, 'tempFolder' | 'ports' | 'processes' | 'published'>> {
  /** Looks for new ports now, and does not wait for the next round. */
  publish(): Promise<PublishedPort[]>;
}

/** Enforces a plan. There is one for each operating system that has the means. */
export interface Sandbox {
  start(launch: Launch, plan: Confinement): Promise<RunningProcess>;
  sessionView?(sessionKey: string): SessionView | undefined;
  /** Ends the session's processes, and removes its temp folder. */
  release(sessionKey: string): Promise<void>;
  close(): Promise<void>;
}
