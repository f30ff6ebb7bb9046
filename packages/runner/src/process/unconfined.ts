import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '@shellgate/protocol/plain';
import { execa } from 'execa';
import { descriptors, isolated, type Launch, type ProcessExit, type RunningProcess } from './launch.ts';
import { MARK, type Reaper } from './reaper.ts';
import { askToEnd, exitCodeFor, killAll, processIds, signalAll } from './signals.ts';

const BACKGROUND_POLL_MS = 2000;
const START_TIME_FIELD = 19;

/** Starts commands without a sandbox. Their processes are known by their group and by the mark that they inherit. */
export function unconfinedStarter(reaper: Reaper): (launch: Launch) => RunningProcess {
  const groups = new Set<number>();
  return ({ argv: [program, ...args], cwd, identity, stdio, sessionKey, ...launch }) => {
    const mark = reaper.newMark();
    const env = { ...launch.baseEnv, ...launch.env, [MARK]: mark };
    const subprocess = execa(program, args, {
      ...isolated(identity),
      cwd,
      env,
      stdio: descriptors(stdio),
      windowsVerbatimArguments: program === 'cmd',
    });
    const ended = subprocess.then(({ exitCode, signal, code }): ProcessExit => {
      if (exitCode !== undefined) return { kind: 'exited', code: exitCode };
      if (signal) return { kind: 'exited', code: exitCodeFor(signal) };
      return {
        kind: 'not-started',
        message: `${program}: ${code === 'ENOENT' ? 'no such program' : `cannot start (${code})`}`,
      };
    });
    const { pid } = subprocess;
    if (pid === undefined) return { env, ended, gone: Promise.resolve(), stop: async () => undefined };

    reaper.remember('groups', groups.add(-pid));
    const members = memberFinder(pid, mark);
    const stopped = new AbortController();
    const stop = async () => {
      if (process.platform === 'win32') await execa('taskkill', ['/pid', `${pid}`, '/t', '/f'], { reject: false });
      await askToEnd([...(groups.has(-pid) ? [-pid] : []), ...members()], ended);
      if (groups.has(-pid)) signalAll([-pid], 'SIGKILL');
      await killAll(members);
      stopped.abort();
    };
    const gone = ended.then(async () => {
      if (sessionKey === undefined && process.platform !== 'win32') await stop();
      while (!stopped.signal.aborted && (attempt(() => process.kill(-pid, 0)) || members().length > 0)) {
        await delay(BACKGROUND_POLL_MS, undefined, { ref: false, signal: stopped.signal }).catch(() => undefined);
      }
      groups.delete(-pid);
      attempt(() => reaper.remember('groups', groups));
    });
    return { env, ended, gone, stop };
  };
}

/** Finds the command's living processes, also those that left its group. Older processes are not looked into. */
function memberFinder(leader: number, mark: string): () => number[] {
  const since = startTimeOf(leader);
  return () =>
    processIds().filter(
      (id) =>
        startTimeOf(id) >= since && attempt(() => readFileSync(`/proc/${id}/environ`).includes(`${MARK}=${mark}`)),
    );
}

function startTimeOf(id: number): number {
  const stat = attempt(() => readFileSync(`/proc/${id}/stat`, 'latin1')) ?? '';
  return Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[START_TIME_FIELD] ?? 0);
}
