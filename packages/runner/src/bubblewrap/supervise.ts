import { setTimeout as delay } from 'node:timers/promises';
import type { ExecutionSettings } from '@shellgate/protocol';
import type { Report } from '../guard/channel.ts';
import type { ProcessExit, RunningProcess } from '../process/launch.ts';
import { askToEnd, exitCodeFor, killAll, signalAll } from '../process/signals.ts';
import { watchUsage } from './limits.ts';
import { type Namespaces, namespaceOf, processesOf } from './namespaces.ts';
import type { Spawned } from './spawn.ts';
import type { Status } from './status.ts';

export const NOT_SET_UP = 'The sandbox could not be set up.';
const BACKGROUND_POLL_MS = 250;

export type Supervised = Omit<RunningProcess, 'env'> & { readonly processFolders?: () => Promise<string[]> };

/** A command with a process namespace of its own: when its first process ends, the kernel ends the rest. */
export function superviseAlone(status: Status, limits: ExecutionSettings['limits']): Supervised {
  let over = false;
  let breach: string | undefined;
  const kill = async () => {
    // Killing bubblewrap itself, early on, would leave its child running.
    const child = await status.child;
    if (child && !over) signalAll([child['child-pid']], 'SIGKILL');
  };
  const onBreach = (message: string) => {
    breach = message;
    void kill();
  };
  const watching = status.child.then((child) => child && watchUsage(child['child-pid'], limits, onBreach));
  const ended = status.exitCode.then(async (code) => {
    over = true;
    (await watching)?.();
    return endingOf(code, breach);
  });
  const stop = async () => {
    const child = await status.child;
    if (child && !over) await askToEnd(processesOf(child['mnt-namespace']), ended);
    await kill();
    await ended;
  };
  return { ended, gone: ended.then(() => undefined), stop };
}

/** A command in a session: what it leaves in the background lives on in the session's namespaces. */
export function superviseEnclosed(
  { status, exited }: Spawned,
  namespaces: Namespaces,
  report?: Promise<Report | undefined>,
): Supervised {
  const stopWatching = namespaces.watch();
  const exitCode = Promise.resolve(report).then((given) => given?.code ?? status.exitCode);
  let isGone = false;
  const ended = exitCode.then(async (reported) => {
    // Within a session a command can signal bubblewrap itself, which then reports nothing.
    const signal = reported === undefined ? await exited : undefined;
    const code = signal ? exitCodeFor(signal) : reported;
    if (namespaces.isOpen()) return endingOf(code);
    return endingOf(code ?? exitCodeFor('SIGKILL'), await namespaces.ended);
  });
  const gone = ended.then(async () => {
    const reported = await report;
    // The supervisor stays for as long as any process does, unless it is killed.
    if (reported?.isAlone === false) await status.exitCode;
    const child = reported?.isAlone ? undefined : await status.child;
    while (child && namespaces.processFolders(child['mnt-namespace']).length > 0) {
      await Promise.race([namespaces.ended, delay(BACKGROUND_POLL_MS, undefined, { ref: false })]);
    }
    isGone = true;
    stopWatching();
  });
  const stop = async () => {
    const child = await status.child;
    const session = namespaceOf(namespaces.pid, 'pid');
    if (!child || isGone || !namespaces.isOpen()) return;
    // The number of a namespace is given out again once it is empty, so look only within this session.
    const members = () => processesOf(child['mnt-namespace']).filter((id) => namespaceOf(id, 'pid') === session);
    // The shell ends at once, and what it started still needs its moment.
    await askToEnd(members(), gone);
    if (isGone) return;
    await killAll(members);
    if (namespaces.processFolders(child['mnt-namespace']).length > 0) await namespaces.end();
    await ended;
  };
  const processFolders = async () => {
    const child = await status.child;
    return child && !isGone ? namespaces.processFolders(child['mnt-namespace']) : [];
  };
  return { ended, gone, stop, processFolders };
}

function endingOf(code: number | undefined, breach?: string): ProcessExit {
  if (breach) return { kind: 'over-limit', message: breach };
  return code === undefined ? { kind: 'not-started', message: NOT_SET_UP } : { kind: 'exited', code };
}
