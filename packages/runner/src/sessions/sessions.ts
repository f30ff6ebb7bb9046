import { setMaxListeners } from 'node:events';
import type { ExecutionSettings } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import type { Sandbox, SessionView } from '../confinement/sandbox.ts';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import type { ShellSession } from '../port.ts';
import type { RunningProcess } from '../process/launch.ts';
import type { ShellJob } from './lasting-shell.ts';
import { SessionFiles } from './session-files.ts';

export class RunnerSession {
  readonly key: string;
  cwd: string;
  env: ProcessVariables = {};
  lastUsedAt = new Date();
  /** Once a command has left a process behind, process ids and names in this session mean its own. */
  hadBackground = false;
  /** What `%1` and its like mean. */
  shellJobs: readonly ShellJob[] = [];
  readonly view: () => SessionView | undefined;
  /** Unseen code could hand what it has open to a process that stays, so understood commands have their own. */
  readonly files: Readonly<Record<'unseen' | 'understood', SessionFiles>>;
  readonly ending = new AbortController();
  /** Jobs that wait or run. */
  readonly jobs = new Set<Promise<unknown>>();
  /** Commands that have ended and left processes behind. */
  readonly background = new Set<RunningProcess>();

  constructor(key: string, cwd: string, view: () => SessionView | undefined, host: RunnerHost) {
    this.files = { unseen: new SessionFiles(host), understood: new SessionFiles(host) };
    this.view = view;
    this.key = key;
    this.cwd = cwd;
    setMaxListeners(0, this.ending.signal);
  }

  describe(): ShellSession {
    return { ...this.view(), key: this.key, cwd: this.cwd, env: this.env, lastUsedAt: this.lastUsedAt };
  }
}

export class Sessions {
  readonly #open = new Map<string, RunnerSession>();
  readonly #host: RunnerHost;
  readonly #settings: ExecutionSettings;
  readonly #sandbox: Sandbox | undefined;
  readonly #expiry: NodeJS.Timeout;

  constructor(host: RunnerHost, sandbox: Sandbox | undefined) {
    const { settings } = host;
    this.#host = host;
    this.#settings = settings;
    this.#sandbox = sandbox;
    this.#expiry = setInterval(() => this.#expire(), Math.min(settings.sessionIdleSeconds * 250, 10_000)).unref();
  }

  find(key: string | undefined): RunnerSession | undefined {
    return key === undefined ? undefined : this.#open.get(key);
  }

  list(): RunnerSession[] {
    return [...this.#open.values()];
  }

  /** Keeps the session, new or old, from expiring while the job lasts. */
  async use<Result>(key: string, cwd: string, job: (session: RunnerSession) => Promise<Result>): Promise<Result> {
    const session = this.#open.get(key) ?? this.#create(key, cwd);
    const result = job(session);
    session.jobs.add(result);
    try {
      return await result;
    } finally {
      session.jobs.delete(result);
      session.lastUsedAt = new Date();
    }
  }

  async terminate(key: string): Promise<boolean> {
    const session = this.#open.get(key);
    if (!session) return false;
    session.ending.abort();
    await Promise.allSettled(session.jobs);
    this.#open.delete(key);
    await Promise.all([this.#sandbox?.release(key), ...[...session.background].map((running) => running.stop())]);
    for (const files of Object.values(session.files)) files.remove();
    return true;
  }

  async close(): Promise<void> {
    clearInterval(this.#expiry);
    await Promise.all(this.list().map(({ key }) => this.terminate(key)));
  }

  #create(key: string, cwd: string): RunnerSession {
    if (this.#open.size >= this.#settings.maxSessions) this.#makeRoom();
    const session = new RunnerSession(key, cwd, () => this.#sandbox?.sessionView?.(key), this.#host);
    this.#open.set(key, session);
    return session;
  }

  #makeRoom(): void {
    const [oldest] = this.#idle()
      .filter(({ background }) => background.size === 0)
      .sort((a, b) => a.lastUsedAt.getTime() - b.lastUsedAt.getTime());
    if (!oldest) throw new GateError('unavailable', 'Too many sessions are in use. Terminate one, or try again later.');
    void this.terminate(oldest.key);
  }

  #expire(): void {
    const cutoff = Date.now() - this.#settings.sessionIdleSeconds * 1000;
    for (const { key, lastUsedAt } of this.#idle()) if (lastUsedAt.getTime() < cutoff) void this.terminate(key);
  }

  #idle(): RunnerSession[] {
    return this.list().filter(({ jobs, ending }) => jobs.size === 0 && !ending.signal.aborted);
  }
}
