import { once } from 'node:events';
import { rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { withheldBy } from '../access/access.ts';
import { AccessResolver } from '../access/resolver.ts';
import type { Sandbox } from '../confinement/sandbox.ts';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import { dialler } from '../network/dial.ts';
import { filteringProxy, type ProxyRule } from '../network/proxy.ts';
import { proxyVariables, routesFor } from '../network/routes.ts';
import { TRUSTED_PORTS } from '../network/trusted-ports.ts';
import type { Argv } from '../process/launch.ts';
import { removeFolder } from '../process/scratch.ts';
import { quoted } from '../process/shells.ts';
import { seatbeltRules } from './profile.ts';
import { systemRules } from './system-rules.ts';

/** More often a project's own server than a model's. */
const USUAL_OWN_PORT = 8080;
/** Java would reach the loopback as ::ffff:127.0.0.1, which Seatbelt does not take for `localhost`. */
const JAVA_LOOPBACK = { JAVA_TOOL_OPTIONS: '-Djava.net.preferIPv4Stack=true' };

/** The sandbox on macOS. It has no namespaces, so processes are started and ended as unconfined ones are. */
export async function openSeatbelt(host: RunnerHost): Promise<Sandbox> {
  const base = await systemRules();
  const resolver = new AccessResolver(host);
  const temps = new Map<string, string>();

  async function release(key: string): Promise<void> {
    const temp = temps.get(key);
    temps.delete(key);
    if (temp) await removeFolder(temp);
  }

  const start: Sandbox['start'] = async (launch, plan) => {
    const { identity, stateFile, sessionKey = `\0${plan.workspace}` } = launch;
    const temp = temps.get(sessionKey) ?? host.scratch.folder(identity);
    temps.set(sessionKey, temp);
    const access = await resolver.resolve({
      plan,
      identity,
      cwd: launch.cwd,
      command: launch.command,
      inOwnTemp: () => false,
    });
    const routes = await routesFor(plan, launch, host);
    const proxy = await openProxy(routes.proxied, host);
    const called = routes.loopback.map(({ port }) => port);
    const services = [...TRUSTED_PORTS].filter(
      (port) => plan.network.kind === 'session' && port !== USUAL_OWN_PORT && !called.includes(port),
    );
    const reserved = host.reservedPorts ?? [];
    const script = host.scratch.newPath();
    const rules = seatbeltRules(access, {
      closed: [identity.home, host.stateFolder, host.scratch.root],
      own: [temp, script, ...(stateFile ? [stateFile] : [])],
      closedPorts: [...reserved, ...services],
      hasProxy: proxy !== undefined,
    });
    const profile = host.scratch.file(identity, `${base}\n${rules}\n`);
    // zsh keeps a heredoc's text under TMPPREFIX, which is in /tmp whatever TMPDIR says.
    const places = { TMPDIR: temp, TMPPREFIX: `${temp}/zsh` };
    const env = { ...launch.baseEnv, ...places, ...JAVA_LOOPBACK, ...access.env, ...proxy?.env, ...launch.env };
    // The command's variables are set inside the sandbox, so that they do not apply to what sets it up.
    host.scratch.file(identity, startScript(env, launch.argv), script);
    const running = host.startUnconfined({
      ...launch,
      argv: ['/usr/bin/sandbox-exec', '-f', profile, '/bin/sh', script],
      baseEnv: { PATH: '/usr/bin:/bin' },
      env: {},
    });
    const ended = running.ended.finally(() => {
      proxy?.close();
      for (const file of [script, profile]) rmSync(file, { force: true });
    });
    return {
      ...running,
      ended,
      env: { ...running.env, ...env },
      withheld: {
        ...withheldBy(access, proxy?.refused),
        grantablePorts: () => services.filter((port) => !reserved.includes(port)),
      },
    };
  };

  return { start, release, close: async () => void (await Promise.all([...temps.keys()].map(release))) };
}

function startScript(env: ProcessVariables, argv: Argv): string {
  const settable = Object.entries(env).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
  return `${settable.map(([name, value]) => `export ${name}=${quoted(value)}\n`).join('')}exec ${argv.map(quoted).join(' ')}\n`;
}

async function openProxy(allowed: readonly ProxyRule[], host: RunnerHost) {
  if (allowed.length === 0) return undefined;
  const { server, refused } = filteringProxy(allowed, dialler(host.environment));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    refused,
    env: proxyVariables((server.address() as AddressInfo).port),
    close: () => server.close().closeAllConnections(),
  };
}
