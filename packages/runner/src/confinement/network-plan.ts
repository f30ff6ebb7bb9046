import { type Effect, type EffectOf, isUnseenCode } from '@shellgate/protocol';

/** Builds that fetch their own dependencies, by the start of their name. */
const FETCHING_BUILD = /^(?:\.\/)?(cargo|go|mvnw?|gradlew?|sbt|dotnet|uv|poetry|tox|deno)(?: |$)/;

export type NetworkPlan = { readonly services: readonly string[] } & (
  | { readonly kind: 'host' }
  | {
      /** The session's own network, with only these ways out. */
      readonly kind: 'session';
      /** Package managers whose registries the proxy lets through. */
      readonly managers: readonly string[];
      readonly hosts: readonly EffectOf<'network'>[];
      readonly loopback: readonly EffectOf<'network'>[];
    }
);

/** `services` are the tools whose credentials and sockets the command gets. */
export function planNetwork(
  effects: readonly Effect[],
  { approved, unseenCode, contained }: { approved: boolean; unseenCode: boolean; contained?: boolean },
): NetworkPlan {
  // What containment alone allowed was meant for the session's own server.
  const staysInside = ({ host, access, needed }: EffectOf<'network'>) =>
    access === 'listen' || (contained && host === 'loopback' && access === 'send' && !needed);
  const calls = effects.filter((effect) => effect.kind === 'network').filter((call) => !staysInside(call));
  const services =
    approved || !unseenCode || isAllowedPush(effects) ? unique(calls.flatMap(({ service }) => service ?? [])) : [];
  const loopback = calls.filter(({ host }) => host === 'loopback');
  const hosts = calls.filter(({ host }) => host !== 'loopback');
  // Unseen code is held to the hosts that were named. Understood tools need not speak HTTP, so they go direct.
  const direct = hosts.some(({ host, service }) => !unseenCode || service !== undefined || host.includes('*'));
  const unnamedRemote =
    calls.length === 0 && approved && effects.some(({ kind }) => kind === 'remote' || kind === 'data');
  const localDaemon = loopback.some(({ service, port }) => service !== undefined && port === undefined);
  if (direct || unnamedRemote || localDaemon) return { kind: 'host', services };
  return { kind: 'session', services, managers: unique(effects.flatMap(managerOf)), hosts, loopback };
}

/** A push that a rule allowed cannot work without its credentials, and git's hooks are part of it. The policy judges those. */
function isAllowedPush(effects: readonly Effect[]): boolean {
  const isHook = (effect: Effect) => effect.kind === 'run' && effect.origin === 'hook';
  return (
    effects.some((effect) => effect.kind === 'remote' && effect.action === 'push') &&
    effects.filter(isUnseenCode).every(isHook)
  );
}

function managerOf(effect: Effect): string[] {
  if (effect.kind === 'install') return [effect.manager];
  return effect.kind === 'run' ? (FETCHING_BUILD.exec(effect.name)?.slice(1) ?? []) : [];
}

function unique(names: readonly string[]): string[] {
  return [...new Set(names)];
}
