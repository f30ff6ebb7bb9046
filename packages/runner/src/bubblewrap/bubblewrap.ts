import { closeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import { execa } from 'execa';
import { type Access, withheldBy } from '../access/access.ts';
import { AccessResolver } from '../access/resolver.ts';
import type { Confinement } from '../confinement/plan.ts';
import type { Sandbox, SessionView } from '../confinement/sandbox.ts';
import { superviseWrites } from '../guard/channel.ts';
import { SUPERVISOR_SCRIPT } from '../guard/supervisor-script.ts';
import { WriteGuard } from '../guard/write-guard.ts';
import type { Host, Variables } from '../host.ts';
import { type Routes, routesFor } from '../network/routes.ts';
import type { Identity } from '../process/identity.ts';
import { descriptors, isolated, type Launch, type Running } from '../process/launch.ts';
import { MARK } from '../process/reaper.ts';
import { type Doors, listeningOnHost, openDoors } from './doors.ts';
import { type Enclosure, openEnclosure } from './enclosure.ts';
import { flagsFor } from './flags.ts';
import { kernelLimits } from './limits.ts';
import { type Mount, mountsFor } from './mounts.ts';
import { findPrograms, type Programs } from './programs.ts';
import { Quarters } from './quarters.ts';
import { sandboxFilter } from './seccomp.ts';
import { readStatus } from './status.ts';
import { type Supervised, superviseAlone, superviseEnclosed } from './supervise.ts';
import { listeningPorts } from './tcp.ts';

/** The sandbox on Linux. */
export class Bubblewrap implements Sandbox {
  readonly #host: Host;
  readonly #programs: Programs;
  readonly #access: AccessResolver;
  readonly #withLimits: readonly string[];
  readonly #filter = sandboxFilter();
  readonly #running = new Set<Access>();
  readonly #quarters = new Map<string, Map<number, Quarters>>();

  constructor(host: Host) {
    this.#host = host;
    this.#programs = findPrograms(host);
    this.#access = new AccessResolver(host);
    this.#withLimits = [this.#programs.prlimit, ...kernelLimits(host.settings.limits), '--'];
  }

  async start(launch: Launch, plan: Confinement): Promise<Running> {
    const { identity, sessionKey } = launch;
    const quarters = this.#quartersOf(sessionKey ?? `\0${plan.workspace}`, identity);
    const routes = routesFor(plan, launch, this.#host);
    const loopback = listeningOnHost(routes, hostPortsOf(quarters));
    const needsDoors = routes.proxied.length > 0 || loopback.length > 0;
    const shared = sessionKey === undefined ? undefined : await quarters.enclosure();
    const own = !shared && needsDoors ? await openEnclosure(this.#host, this.#programs, identity) : undefined;
    const enclosure = shared ?? own;
    let doors: Doors | undefined;
    let supervised: Supervised | undefined;
    const tidyUp: (() => unknown)[] = [() => doors?.closeLasting()];
    const letGo = () => {
      for (const step of tidyUp) step();
    };
    const closeUp = async () => {
      doors?.close();
      await own?.end();
    };
    try {
      const processes = async () => (await supervised?.processFolders?.()) ?? [];
      if (enclosure && needsDoors) doors = await openDoors(enclosure, routes.proxied, loopback, this.#host, processes);
      const access = await this.#access.resolve({
        plan,
        identity,
        cwd: launch.cwd,
        command: launch.command,
        inOwnTemp: (path) => quarters.temp.holds(path),
      });
      this.#running.add(access);
      tidyUp.push(quarters.temp.enter(), () => this.#running.delete(access));
      if (shared && quarters.current) tidyUp.push(quarters.current.ports.watch());
      const env = { ...launch.baseEnv, ...access.env, ...doors?.env, ...launch.env };
      const guard = this.#guardFor(access, identity);
      const mounts = this.#mounts(launch, access, quarters);
      supervised = this.#spawn(launch, plan, { env, mounts, enclosure, guard });
      const ended = supervised.ended.finally(closeUp);
      const gone = Promise.all([ended, supervised.gone]).then(letGo);
      const withheld = {
        ...withheldBy(access, doors?.refused, guard?.blocked),
        grantablePorts: () => this.#grantablePorts(quarters, loopback),
        isNews: (subject: string) => !quarters.told.has(subject) && Boolean(quarters.told.add(subject)),
        blockedEarlier: () => quarters.takeEarlier(),
      };
      const inBackground = () => guard && quarters.watchBackground(guard.blocked, gone);
      return { env, ended, gone, stop: supervised.stop, withheld, touched: guard?.touched, inBackground };
    } catch (error) {
      letGo();
      await closeUp();
      throw error;
    }
  }

  sessionView(sessionKey: string): SessionView | undefined {
    const [quarters] = this.#quarters.get(sessionKey)?.values() ?? [];
    const { enclosure, ports } = quarters?.current ?? {};
    if (!quarters || !enclosure || !ports) return undefined;
    return {
      tempFolder: quarters.temp.path,
      ports: () => ports.inside(),
      processes: () => enclosure.processes(),
      published: () => ports.known(),
      publish: () => ports.current(),
    };
  }

  /** The host's own servers that the command was not led to. */
  #grantablePorts(quarters: Quarters, reached: Routes['loopback']): number[] {
    const others = [
      ...(this.#host.reservedPorts ?? []),
      ...(quarters.current?.ports.inside() ?? []),
      ...reached.flatMap(({ port, passes, isRegistry }) => (passes === 'connect' || isRegistry ? port : [])),
      ...[...this.#quarters.values()].flatMap((byUser) => [...byUser.values()].flatMap(hostPortsOf)),
    ];
    return [...listeningPorts('self')].filter((port) => !others.includes(port));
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

  #mounts({ identity, stateFile }: Launch, access: Access, { temp }: Quarters): Mount[] {
    const { scratch } = this.#host;
    const mounts = mountsFor(access, {
      home: identity.home,
      temp: temp.path,
      scratch: scratch.root,
      ownFiles: stateFile ? [stateFile] : [],
      fileWith: (content, standsFor) => scratch.sharedFile(identity, content, standsFor),
    });
    return temp.prepare(mounts);
  }

  /** A command that changes nothing has nothing of the host's to write to, and needs none. */
  #guardFor(access: Access, { home }: Identity): WriteGuard | undefined {
    if (access.writable.length === 0 && access.plan.changes.length === 0) return undefined;
    const mounted = () => [...this.#running].flatMap(({ writable }) => writable);
    return new WriteGuard(access, { home, tracked: this.#host.tracked, mounted });
  }

  #spawn(launch: Launch, plan: Confinement, { env, mounts, enclosure, guard }: Surroundings): Supervised {
    const { identity, cwd, stdio } = launch;
    const { scratch, reaper, settings } = this.#host;
    const hostNetwork = plan.network.kind === 'host';
    const enclosed = enclosure !== undefined;
    const argv = [...this.#withLimits, ...launch.argv];
    const flags = flagsFor({
      identity,
      cwd,
      env: guard ? {} : env,
      mounts,
      hostNetwork,
      enclosed,
      guarded: guard !== undefined,
    });
    // In a file, the command's variables neither show in `ps` nor apply to bubblewrap itself.
    const contents = [`${flags.join('\0')}\0`, this.#filter, ...(guard ? [SUPERVISOR_SCRIPT] : [])];
    const files = contents.map((content) => scratch.descriptor(identity, content));
    const entering = (hostNetwork ? enclosure?.enter('mount', 'pid') : enclosure?.enter('mount', 'pid', 'net')) ?? [];
    const confining = [this.#programs.bwrap, '--args', '3', '--seccomp', '4', '--json-status-fd', guard ? '7' : '5'];
    const [program = '', ...args] = [...entering, ...confining, ...(guard ? [this.#programs.perl, '/dev/fd/5'] : argv)];
    try {
      const subprocess = execa(program, args, {
        ...isolated(identity),
        cwd: '/',
        env: { [MARK]: reaper.newMark() },
        stdio: descriptors([...stdio, ...files], ...(guard ? (['pipe', 'pipe'] as const) : (['pipe'] as const))),
      });
      if (subprocess.pid === undefined) throw new Error('bubblewrap could not be started.');
      const pipes = subprocess.stdio as unknown as readonly Duplex[];
      const { child, exitCode } = readStatus(pipes.at(-1) as Duplex);
      const channel = guard && superviseWrites(pipes.at(-2) as Duplex, { guard, argv, env, lingers: enclosed });
      const status = { child, exitCode: Promise.all([exitCode, channel?.closed]).then(([code]) => code) };
      return enclosure
        ? superviseEnclosed(
            status,
            enclosure,
            subprocess,
            Promise.race([status.exitCode, channel?.reported ?? status.exitCode]),
          )
        : superviseAlone(status, settings.limits);
    } finally {
      for (const file of files) closeSync(file);
    }
  }
}

function hostPortsOf({ current }: Quarters): number[] {
  return current?.ports.known().map(({ hostPort }) => hostPort) ?? [];
}

interface Surroundings {
  readonly env: Variables;
  readonly mounts: readonly Mount[];
  readonly enclosure: Enclosure | undefined;
  readonly guard: WriteGuard | undefined;
}
