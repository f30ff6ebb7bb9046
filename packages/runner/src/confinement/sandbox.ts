import type { Launch, Running } from '../process/launch.ts';
import type { Confinement } from './plan.ts';

/** Enforces a plan. There is one for each operating system that has the means. */
export interface Sandbox {
  start(launch: Launch, plan: Confinement): Promise<Running>;
  /** Ends the session's processes, and removes its temp folder. */
  release(sessionKey: string): Promise<void>;
  close(): Promise<void>;
}
