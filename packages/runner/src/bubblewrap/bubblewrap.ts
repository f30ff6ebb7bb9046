import { closeSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { type Access, AccessResolver } from '../access/access.ts';
import { CACHES_IN_HOME } from '../access/caches.ts';
import type { Placeholders } from '../access/placeholders.ts';
import type { Confinement } from '../confinement/plan.ts';
import type { Sandbox } from '../confinement/sandbox.ts';
import type { Host, Variables } from '../host.ts';
import { entryAt } from '../paths.ts';
import type { Identity } from '../process/identity.ts';
import { descriptors, isolated, type Launch, type Running } from '../process/launch.ts';
import { MARK } from '../process/reaper.ts';
import type { Enclosure } from './enclosure.ts';
import { kernelLimits } from './limits.ts';
import { mountsFor } from './mounts.ts';
import { findPrograms, type Programs } from './programs.ts';
import { Quarters } from './quarters.ts';
import { readStatus } from './status.ts';
import { type Supervised, superviseAlone, superviseEnclosed } from './supervise.ts';

const ISOLATION = [
  ...['--unshare-user', '--disable-userns', '--cap-drop', 'ALL'],
  ...['--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try', '--new-session'],
];

export class Bubblewrap implements Sandbox {
  readonly #host: Host;
  readonly #placeholders: Placeholders;
  readonly #programs: Programs;
  readonly #access: AccessResolver;
  readonly #limits: readonly string[];
  readonly #quarters = new Map<string, Map<number, Quarters>>();

  constructor(host: Host, placeholders: Placeholders) {
    this.#host = host;
    this.#placeholders = placeholders;
    this.#programs = findPrograms(host);
    this.#access = new AccessResolver(host);
    this.#limits = [this.#programs.prlimit, ...kernelLimits(host.settings.limits), '--'];
  }

  async start(launch: Launch, plan: Confinement): Promise<Running> {
    const { identity, sessionKey } = launch;
    const quarters = this.#quartersOf(sessionKey ?? `\0${plan.workspace}`, identity);
    const enclosure = sessionKey === undefined ? undefined : await quarters.enclosure();
    const access = await this.#access.resolve({ plan, identity, inOwnTemp: (path) => quarters.temp.holds(path) });
    const env = { ...launch.baseEnv, ...access.env, ...launch.env };
    const letGo = this.#placeholders.hold(access.absent);
    const supervised = this.#spawn(launch, plan, this.#flags(launch, access, quarters, env), enclosure);
    return { ...supervised, env, gone: supervised.gone.then(letGo) };
  }

  async release(sessionKey: string): Promise<void> {
    const byUser = this.#quarters.get(sessionKey) ?? new Map<number, Quarters>();
    this.#quarters.delete(sessionKey);
    await Promise.all([...byUser.values()].map((quarters) => quarters.vacate()));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#quarters.keys()].map((key) => this.release(key)));
  }

  #quartersOf(key: string, identity: Identity): Quarters {
    const byUser = this.#quarters.get(key) ?? new Map<number, Quarters>();
    const quarters = byUser.get(identity.uid) ?? new Quarters(this.#host, this.#programs, identity);
    this.#quarters.set(key, byUser.set(identity.uid, quarters));
    return quarters;
  }

  #flags({ identity, cwd, stateFile }: Launch, access: Access, { temp }: Quarters, env: Variables): string[] {
    const { scratch } = this.#host;
    if (!entryAt(access.cache)) {
      for (const path of ['', '.cargo', '.m2', ...CACHES_IN_HOME]) scratch.folder(identity, join(access.cache, path));
    }
    const mounts = mountsFor(access, {
      home: identity.home,
      temp: temp.path,
      scratch: scratch.root,
      ownFiles: stateFile ? [stateFile] : [],
      fileWith: (content) => scratch.sharedFile(identity, content),
    });
    temp.prepare(mounts.map(({ path }) => path));
    return [
      ...[...ISOLATION, '--uid', `${identity.uid}`, '--gid', `${identity.gid}`],
      ...mounts.flatMap(({ how, path }) => [...how, path]),
      ...['/proc', '/dev', ...(access.writable.includes('/') ? [] : ['/'])].flatMap((path) => ['--remount-ro', path]),
      ...['--chdir', cwd, '--clearenv'],
      ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
    ];
  }

  #spawn({ identity, argv, stdio }: Launch, plan: Confinement, flags: string[], enclosure?: Enclosure): Supervised {
    const { scratch, reaper, settings } = this.#host;
    const offline = plan.network.kind === 'session';
    const own = enclosure ? [] : ['--unshare-pid', '--die-with-parent', ...(offline ? ['--unshare-net'] : [])];
    const all = [...own, ...flags];
    if (all.some((flag) => flag.includes('\0'))) throw new Error('A path or variable contains a NUL byte.');
    // In a file, the command's variables neither show in `ps` nor apply to bubblewrap itself.
    const flagsFile = scratch.descriptor(identity, `${all.join('\0')}\0`);
    const entering = enclosure?.enter('mount', 'pid', ...(offline ? (['net'] as const) : [])) ?? [];
    const [program = '', ...args] = [
      ...entering,
      this.#programs.bwrap,
      '--args',
      '3',
      '--json-status-fd',
      '4',
      ...this.#limits,
      ...argv,
    ];
    const subprocess = execa(program, args, {
      ...isolated(identity),
      cwd: '/',
      env: { [MARK]: reaper.newMark() },
      stdio: descriptors([...stdio, flagsFile], 'pipe'),
    });
    closeSync(flagsFile);
    const status = readStatus(subprocess.stdio[4]);
    return enclosure ? superviseEnclosed(status, enclosure) : superviseAlone(status, settings.limits);
  }
}
