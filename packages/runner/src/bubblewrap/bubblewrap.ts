import { type Access, withheldBy } from '../access/access.ts';
import { AccessResolver } from '../access/resolver.ts';
import type { Confinement } from '../confinement/plan.ts';
import type { Sandbox, SessionView } from '../confinement/sandbox.ts';
import { Channel } from '../guard/channel.ts';
import { WriteGuard } from '../guard/write-guard.ts';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import { type Routes, routesFor } from '../network/routes.ts';
import type { Identity } from '../process/identity.ts';
import type { Launch, RunningProcess } from '../process/launch.ts';
import { flagsFor } from './flags.ts';
import { KeptSandbox } from './kept-sandbox.ts';
import { type Mount, mountsFor } from './mounts.ts';
import { type Namespaces, openNamespaces } from './namespaces.ts';
import { findPrograms, type Programs } from './programs.ts';
import { SessionSandbox } from './session-sandbox.ts';
import { type SandboxCall, type Spawned, sandboxSpawner } from './spawn.ts';
import { type Supervised, superviseAlone, superviseEnclosed } from './supervise.ts';
import { listeningPorts } from './tcp.ts';
import { listeningOnHost, openTunnels, type Tunnels } from './tunnels.ts';

/** The sandbox on Linux. */
export class Bubblewrap implements Sandbox {
  readonly #host: RunnerHost;
  readonly #programs: Programs;
  readonly #access: AccessResolver;
  readonly #spawn: (call: SandboxCall) => Spawned;
  readonly #running = new Set<Access>();
  readonly #sessionSandboxes = new Map<string, Map<number, SessionSandbox>>();

  constructor(host: RunnerHost) {
    this.#host = host;
    this.#programs = findPrograms(host);
    this.#access = new AccessResolver(host);
    this.#spawn = sandboxSpawner(host, this.#programs);
  }

  async start(launch: Launch, plan: Confinement): Promise<RunningProcess> {
    const { identity, sessionKey } = launch;
    const sessionSandbox = this.#sessionSandboxOf(sessionKey ?? `\0${plan.workspace}`, identity);
    const routes = await routesFor(plan, launch, this.#host);
    const loopback = listeningOnHost(routes, hostPortsOf(sessionSandbox));
    const needsTunnels = routes.proxied.length > 0 || loopback.length > 0;
    const shared = sessionKey === undefined ? undefined : await sessionSandbox.namespaces();
    const own = !shared && needsTunnels ? await openNamespaces(this.#host, this.#programs, identity) : undefined;
    const namespaces = shared ?? own;
    let tunnels: Tunnels | undefined;
    let supervised: Supervised | undefined;
    let kept: KeptSandbox | undefined;
    const tidyUp: (() => unknown)[] = [() => tunnels?.closeLasting()];
    const letGo = () => {
      for (const step of tidyUp) step();
    };
    const closeUp = async () => {
      tunnels?.close();
      await own?.end();
    };
    try {
      const processes = async () => (await supervised?.processFolders?.()) ?? [];
      if (namespaces && needsTunnels)
        tunnels = await openTunnels(namespaces, routes.proxied, loopback, this.#host, processes);
      const access = await this.#access.resolve({
        plan,
        identity,
        cwd: launch.cwd,
        command: launch.command,
        inOwnTemp: (path) => sessionSandbox.temp.holds(path),
      });
      this.#running.add(access);
      tidyUp.push(sessionSandbox.temp.enter(), () => this.#running.delete(access));
      if (shared && sessionSandbox.current) tidyUp.push(sessionSandbox.current.ports.watch());
      const env = { ...launch.baseEnv, ...access.env, ...tunnels?.env, ...launch.env };
      const guard = this.#guardFor(access, identity);
      const keeper = shared && launch.stdio[0] === 'ignore' ? sessionSandbox : undefined;
      // It gets the command ready while the checks below decide whether it may run it.
      kept = guard && keeper?.takeKept()?.announce({ ...launch, env, guard });
      const mounts = this.#mounts(launch, access, sessionSandbox);
      supervised = await this.#run(launch, plan, { env, mounts, namespaces, guard, keeper, kept });
      const ended = supervised.ended.finally(closeUp);
      const gone = Promise.all([ended, supervised.gone]).then(letGo);
      const withheld = {
        ...withheldBy(access, tunnels?.refused, guard?.blocked),
        grantablePorts: () => this.#grantablePorts(sessionSandbox, loopback),
        isNews: (subject: string) => !sessionSandbox.told.has(subject) && Boolean(sessionSandbox.told.add(subject)),
        blockedEarlier: () => sessionSandbox.takeEarlier(),
      };
      const inBackground = () => guard && sessionSandbox.watchBackground(guard.blocked, gone);
      return { env, ended, gone, stop: supervised.stop, withheld, touched: guard?.touched, inBackground };
    } catch (error) {
      kept?.dismiss();
      letGo();
      await closeUp();
      throw error;
    }
  }

  sessionView(sessionKey: string): SessionView | undefined {
    const [sessionSandbox] = this.#sessionSandboxes.get(sessionKey)?.values() ?? [];
    const { namespaces, ports } = sessionSandbox?.current ?? {};
    if (!sessionSandbox || !namespaces || !ports) return undefined;
    return {
      tempFolder: sessionSandbox.temp.path,
      ports: () => ports.inside(),
      processes: () => namespaces.processes(),
      published: () => ports.known(),
      publish: () => ports.current(),
    };
  }

  /** The host's own servers that the command was not led to. */
  #grantablePorts(sessionSandbox: SessionSandbox, reached: Routes['loopback']): number[] {
    const others = [
      ...(this.#host.reservedPorts ?? []),
      ...(sessionSandbox.current?.ports.inside() ?? []),
      ...reached.flatMap(({ port, passes, isRegistry }) => (passes === 'connect' || isRegistry ? port : [])),
      ...[...this.#sessionSandboxes.values()].flatMap((byUser) => [...byUser.values()].flatMap(hostPortsOf)),
    ];
    return [...listeningPorts('self')].filter((port) => !others.includes(port));
  }

  async release(sessionKey: string): Promise<void> {
    const byUser = this.#sessionSandboxes.get(sessionKey) ?? new Map<number, SessionSandbox>();
    this.#sessionSandboxes.delete(sessionKey);
    await Promise.all([...byUser.values()].map((sessionSandbox) => sessionSandbox.dispose()));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessionSandboxes.keys()].map((key) => this.release(key)));
  }

  #sessionSandboxOf(key: string, identity: Identity): SessionSandbox {
    const byUser = this.#sessionSandboxes.get(key) ?? new Map<number, SessionSandbox>();
    const sessionSandbox = byUser.get(identity.uid) ?? new SessionSandbox(this.#host, this.#programs, identity);
    this.#sessionSandboxes.set(key, byUser.set(identity.uid, sessionSandbox));
    return sessionSandbox;
  }

  #mounts({ identity, stateFile }: Launch, access: Access, { temp }: SessionSandbox): Mount[] {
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

  async #run(launch: Launch, plan: Confinement, parts: SandboxParts): Promise<Supervised> {
    const { identity, argv, cwd, stdio } = launch;
    const { env, mounts, namespaces, guard, keeper, kept } = parts;
    const hostNetwork = plan.network.kind === 'host';
    const enclosed = namespaces !== undefined;
    const guarded = guard !== undefined;
    const flags = flagsFor({ identity, env: guarded ? {} : env, mounts, hostNetwork, enclosed, guarded });
    const entering = (hostNetwork ? namespaces?.enter('mount', 'pid') : namespaces?.enter('mount', 'pid', 'net')) ?? [];
    const command = guard && { argv, cwd, env, guard };
    if (command && namespaces && keeper) {
      const shape = { identity, entering, flags, namespaces, mounts, stdio, unseenCode: plan.unseenCode };
      const reused = (await kept?.suits(shape, cwd)) ? kept : undefined;
      if (!reused) kept?.dismiss();
      const sandbox = reused ?? new KeptSandbox(shape, cwd, this.#spawn).announce(command);
      return sandbox.run(stdio, () => keeper.keep(sandbox));
    }

    const first = guarded ? { lingers: enclosed } : { argv };
    const spawned = this.#spawn({ identity, entering, flags: [...flags, '--chdir', cwd], first, stdio });
    const report = command && new Channel(spawned.channel).announce(command).start().reported;
    if (namespaces) return superviseEnclosed(spawned, namespaces, report);
    const { child, exitCode } = spawned.status;
    // All that the supervisor has said must have been read by then.
    const status = { child, exitCode: Promise.all([exitCode, report]).then(([code]) => code) };
    return superviseAlone(status, this.#host.settings.limits);
  }
}

function hostPortsOf({ current }: SessionSandbox): number[] {
  return current?.ports.known().map(({ hostPort }) => hostPort) ?? [];
}

interface SandboxParts {
  readonly env: ProcessVariables;
  readonly mounts: readonly Mount[];
  readonly namespaces: Namespaces | undefined;
  readonly guard: WriteGuard | undefined;
  /** The session, if it may keep this command's sandbox, and the one that it has kept. */
  readonly keeper: SessionSandbox | undefined;
  readonly kept: KeptSandbox | undefined;
}
