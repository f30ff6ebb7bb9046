import { setTimeout as delay } from 'node:timers/promises';
import type { PublishedPort } from '@shellgate/protocol';
import type { Job } from '../port.ts';
import type { RunningProcess } from '../process/launch.ts';
import type { RunnerSession } from './sessions.ts';

const START_UP_MS = 1000;
const POLL_MS = 50;

/** Where the session listens. A server that the command has just put in the background gets a moment to start. */
export async function portsAfter(
  session: RunnerSession,
  running: RunningProcess,
  job: Job,
): Promise<PublishedPort[] | undefined> {
  const view = session.view();
  if (!view || (session.background.size === 0 && session.jobs.size <= 1)) return undefined;
  const mayListen = job.effects.some(
    (one) => one.kind === 'run' || (one.kind === 'network' && one.access === 'listen'),
  );
  const isStarting = mayListen && /&\s*(echo .*)?$/.test(`${job.command}`.trimEnd().slice(-200));
  const before = view.published().length;
  const deadline = performance.now() + (isStarting ? START_UP_MS : 0);
  let ports = await view.publish();
  while (ports.length <= before && session.background.has(running) && performance.now() < deadline) {
    await delay(POLL_MS);
    ports = await view.publish();
  }
  return ports.length > 0 ? ports : undefined;
}
