import type { Confinement } from '../confinement/plan.ts';
import { findRepository } from '../git/repository.ts';
import type { Tracked } from '../git/tracked.ts';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import { isWithin, readSmallFile, rootOf } from '../paths.ts';
import type { Launch } from '../process/launch.ts';
import { isLoopback } from './dial.ts';
import { endpointOf, type ProxyRule, type ProxyTarget } from './proxy.ts';
import { configuredRegistries, type RegistrySources } from './registries.ts';

/** The ports that a loopback address without one may mean. */
const WEB_PORTS = [80, 443];
/** These hand a build to a process that an earlier command started. */
const USES_DAEMON = /^(gradlew?|sbt)$/;

/** Every way out of a session's network that a plan allows. */
export interface Routes {
  readonly proxied: readonly (ProxyRule & { readonly servesDaemon?: boolean })[];
  /** Ports of the host's loopback. One that `lasts` stays open for the command's background processes. */
  readonly loopback: readonly (ProxyTarget & { readonly lasts?: boolean; readonly isRegistry?: true })[];
}

export async function routesFor(
  plan: Confinement,
  { cwd, identity, baseEnv, env }: Launch,
  { settings, tracked }: RunnerHost,
): Promise<Routes> {
  if (plan.network.kind === 'host') return { proxied: [], loopback: [] };
  const { managers, hosts, loopback } = plan.network;
  const folders = [cwd, ...plan.changes.filter(({ kind }) => kind === 'install').map(rootOf)];
  const sources = { managers, workspace: plan.workspace, folders, home: identity.home, env: { ...baseEnv, ...env } };
  async function registriesAs(read?: (path: string) => Promise<string>): Promise<ProxyTarget[]> {
    if (managers.length === 0) return [];
    const urls = [...(await configuredRegistries(sources, read)), ...settings.registries.map((url) => new URL(url))];
    return urls.map(endpointOf);
  }
  const registries = await registriesAs();
  const trusted = plan.approved ? registries : await registriesAs((path) => asGitHasIt(path, sources, tracked));
  const servesDaemon = managers.some((manager) => USES_DAEMON.test(manager));
  const called = loopback.flatMap(({ port, access, service, needed }) => {
    const passes = plan.unseenCode && access === 'read' && service === undefined ? 'fetch' : 'connect';
    return (port === undefined ? WEB_PORTS : [port]).map(
      (port) => ({ host: 'localhost', port, passes, lasts: needed }) as const,
    );
  });
  return {
    proxied: [
      ...trusted.filter(({ host }) => !isLoopback(host)).map((one) => ({ ...one, servesDaemon })),
      ...hosts.map(({ host, port }) => ({ host: host.toLowerCase(), port, passes: 'connect' }) as const),
    ],
    // A command can name any local port as its registry, so only the operator's may be more than fetched from.
    loopback: [
      ...called,
      ...registries
        .filter(({ host }) => isLoopback(host))
        .map((one) => ({ ...fetchOnly(one, settings.registries), isRegistry: true as const })),
    ],
  };
}

/** Code can edit the workspace's settings and so name any host, but it cannot change what git has. */
async function asGitHasIt(path: string, { workspace, home }: RegistrySources, tracked: Tracked): Promise<string> {
  if (!isWithin(path, workspace)) return readSmallFile(path);
  const repository = findRepository(workspace, home);
  const id = repository && (await tracked.index(repository)).files.get(path);
  return id ? `${(await tracked.content(repository, id)) ?? ''}` : '';
}

function fetchOnly(destination: ProxyTarget, trusted: readonly string[]): ProxyTarget {
  const isTrusted = trusted
    .map((url) => endpointOf(new URL(url)))
    .some(({ host, port }) => isLoopback(host) && port === destination.port);
  return isTrusted ? destination : { ...destination, passes: 'fetch' };
}

/** Tells the usual tools about the proxy at this port. */
export function proxyVariables(port: number): ProcessVariables {
  const url = `http://127.0.0.1:${port}`;
  const direct = 'localhost,127.0.0.1,::1';
  const java = ['http', 'https']
    .map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`)
    .join(' ');
  return {
    ...{ HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: direct, http_proxy: url, https_proxy: url, no_proxy: direct },
    ...{ YARN_HTTP_PROXY: url, YARN_HTTPS_PROXY: url },
    ...{ MAVEN_OPTS: `${java} -Daether.connector.http.useSystemProperties=true`, GRADLE_OPTS: java, SBT_OPTS: java },
  };
}
