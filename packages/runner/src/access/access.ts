import { dirname } from 'node:path';
import type { Withheld } from '../confinement/hints.ts';
import type { Confinement } from '../confinement/plan.ts';
import { findRepository, repositoryAt } from '../git/repository.ts';
import type { Host, Variables } from '../host.ts';
import { npmSettingsWithoutSecrets } from '../network/registries.ts';
import { entryAt, isWithin, isWithinAny, outermost, realPath } from '../paths.ts';
import { canReach, type Identity } from '../process/identity.ts';
import { SCRATCH_PREFIX } from '../process/scratch.ts';
import { cacheVariables, openCache } from './caches.ts';
import { gitGrants, mayRunPlantedConfig } from './git-grants.ts';
import { type Grantee, readGrants, writeGrants } from './grants.ts';
import { type Guards, guard, pinnedFolders } from './guards.ts';
import { type Hidden, hideSecrets, secretsInHome, withoutNested } from './hiding.ts';
import { rootOnlyFiles } from './host-secrets.ts';
import { runsLater } from './protection.ts';
import { credentialsOf } from './services.ts';
import { type Findings, noFindings, Surveyor } from './survey.ts';
import { toolChains } from './tool-chains.ts';

/** How far to look for secrets in each folder outside the workspace that a command reads. */
const MAX_OUTSIDE_FOLDERS = 2000;

/** A plan, worked out against the disk. Paths are real; where two hold the same file, the deeper one counts. */
export interface Access extends Guards {
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Links that lead to something granted, each with its real path. */
  readonly links: ReadonlyMap<string, string>;
  readonly hidden: readonly Hidden[];
  readonly cache: string;
  readonly env: Variables;
}

/** Paths as they were named, each with its real path. */
type Located = Map<string, string>;

export class AccessResolver {
  readonly #host: Host;
  readonly #surveyor = new Surveyor();
  readonly #standing = new Map<string, { tools: Located; secrets: string[] }>();

  constructor(host: Host) {
    this.#host = host;
  }

  async resolve(grantee: Grantee): Promise<Access> {
    const { plan, identity } = grantee;
    const { home } = identity;
    const { stateFolder, protectedPaths, placeholders, tracked } = this.#host;
    const standing = this.#standingFor(identity);
    const repository = findRepository(plan.workspace, home);
    const services =
      plan.network.services.length > 0 && !plan.approved && mayRunPlantedConfig(plan, grantee.cwd)
        ? []
        : plan.network.services;
    const credentials = credentialsOf(services, this.#host, home);
    const git = gitGrants(plan, repository, home);

    const entrusted = this.#locate(identity, credentials.paths);
    const read = this.#locate(identity, [
      ...readGrants(grantee),
      ...git.read,
      ...(plan.network.kind === 'host' ? ['/etc/resolv.conf'] : []),
    ]);
    const written = this.#locate(identity, [
      ...writeGrants(grantee),
      ...git.written,
      ...(plan.unseenCode ? [] : credentials.refreshed),
    ]);
    const named = new Map([...standing.tools, ...entrusted, ...read]);
    const writable = outermost([...(plan.workspaceAccess === 'write' ? [plan.workspace] : []), ...written.values()]);
    const granted = [...new Set([plan.workspace, ...named.values(), ...writable])];

    const findings = await this.#survey(plan, [...read.values(), ...writable]);
    const exposure = { plan, home, granted, entrusted: [...entrusted.values()], findings, known: standing.secrets };
    const secrets = await hideSecrets(exposure, tracked);
    const gates = [stateFolder, '/run'].filter((path) => isWithinAny(dirname(path), granted) && entryAt(path));
    const hidden = withoutNested([...gates.map((path) => ({ path })), ...secrets], granted);

    const nested = findings.repositories.filter((top) => isWithin(top, plan.workspace) && top !== repository?.top);
    const repositories = [repository, ...nested.map(repositoryAt)].flatMap((found) => found ?? []);
    const locked = [...runsLater(plan, repositories), ...protectedPaths.map((path) => ({ path }))];
    const guards = guard(locked, plan, writable, placeholders);
    const guarded = [...guards.readOnly, ...[...guards.absent, ...hidden].map(({ path }) => path)];
    const pinned = pinnedFolders(plan.unseenCode ? guarded : [stateFolder, ...protectedPaths], writable, [
      ...guards.readOnly,
      ...hidden.map(({ path }) => path),
    ]);

    const cache = openCache(this.#host, identity, plan.workspace);
    return {
      ...guards,
      readable: granted.filter((path) => !isWithinAny(path, writable)),
      writable: [...writable, ...pinned],
      links: new Map([...named].filter(([path, real]) => path !== real)),
      hidden,
      cache,
      env: { ...cacheVariables(cache, home, plan), ...npmSettingsWithoutSecrets(plan, home), ...credentials.env },
    };
  }

  /** What holds for all of a user's runs. */
  #standingFor(identity: Identity): { tools: Located; secrets: string[] } {
    const standing = this.#standing.get(identity.name) ?? {
      tools: this.#locate(identity, toolChains(this.#host, identity.home)),
      secrets: [
        ...[...new Set([identity.home, this.#host.home])].flatMap(secretsInHome),
        ...(identity.uid === 0 ? rootOnlyFiles() : []),
      ],
    };
    this.#standing.set(identity.name, standing);
    return standing;
  }

  /** Keeps the paths that exist and are not the gate's own. */
  #locate(identity: Identity, paths: readonly string[]): Located {
    const { stateFolder, scratch } = this.#host;
    const isGates = (real: string) =>
      isWithin(real, stateFolder) || real.startsWith(`${dirname(scratch.root)}/${SCRATCH_PREFIX}`);
    const resolved = [...new Set(paths)].map((path) => [path, realPath(path)] as const);
    return new Map(resolved.filter(([, real]) => isMountable(real) && !isGates(real) && canReach(identity, real)));
  }

  async #survey({ workspace, roams }: Confinement, granted: readonly string[]): Promise<Findings> {
    const findings = noFindings();
    await this.#surveyor.survey(workspace, roams ? Number.POSITIVE_INFINITY : 1, findings);
    const outside = roams ? outermost(granted).filter((root) => !isWithin(root, workspace)) : [];
    for (const root of outside) await this.#surveyor.survey(root, MAX_OUTSIDE_FOLDERS, findings);
    return findings;
  }
}

export function withheldBy(
  { readable, writable, readOnly, absent, hidden }: Access,
  refusedHosts: ReadonlySet<string> = new Set(),
): Withheld {
  const pathOf = ({ path }: { path: string }) => path;
  return {
    visible: [...readable, ...writable],
    readOnly: [...readOnly, ...absent.map(pathOf)],
    hidden: hidden.map(pathOf),
    refusedHosts,
  };
}

function isMountable(real: string): boolean {
  return entryAt(real)?.isSymbolicLink() === false && !isWithinAny(real, ['/proc', '/dev']);
}
