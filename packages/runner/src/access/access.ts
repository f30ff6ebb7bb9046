import { dirname } from 'node:path';
import { findRepository, localRemotes } from '../git/repository.ts';
import type { Host, Variables } from '../host.ts';
import { entryAt, isWithin, isWithinAny, outermost, realPath } from '../paths.ts';
import { canReach, type Identity } from '../process/identity.ts';
import { SCRATCH_PREFIX } from '../process/scratch.ts';
import { cacheFolder, cacheVariables } from './caches.ts';
import { type Grantee, readGrants, writeGrants } from './grants.ts';
import type { Placeholder } from './placeholders.ts';
import { credentialsOf } from './services.ts';
import { toolChains } from './tool-chains.ts';

export interface Hidden {
  readonly path: string;
  /** What a file seems to hold instead. A folder seems empty. */
  readonly standIn?: string | Uint8Array;
}

/** A plan, worked out against the disk. Paths are real; where two hold the same file, the deeper one counts. */
export interface Access {
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Links that lead to something granted, each with its real path. */
  readonly links: ReadonlyMap<string, string>;
  readonly readOnly: readonly string[];
  /** Missing, and to stay so. */
  readonly absent: readonly Placeholder[];
  readonly hidden: readonly Hidden[];
  readonly cache: string;
  readonly env: Variables;
}

export class AccessResolver {
  readonly #host: Host;
  readonly #toolChains = new Map<string, Map<string, string>>();

  constructor(host: Host) {
    this.#host = host;
  }

  async resolve(grantee: Grantee): Promise<Access> {
    const { plan, identity } = grantee;
    const { workspace } = plan;
    const repository = findRepository(workspace, identity.home);
    const credentials = credentialsOf(plan.network.services, this.#host, identity.home);
    const remotes = repository && plan.network.services.includes('git') ? localRemotes(repository) : [];
    const gitFolders = repository ? [repository.commonFolder] : [];

    const written = [
      ...writeGrants(grantee),
      ...(plan.git === 'read' ? [] : gitFolders),
      ...(plan.approved ? remotes : []),
    ];
    const read = this.#usable(identity, [
      ...readGrants(grantee),
      ...(repository ? [repository.top, ...gitFolders] : []),
      ...credentials.paths,
      ...remotes,
      ...(plan.network.kind === 'host' ? ['/etc/resolv.conf'] : []),
    ]);
    const named = new Map([...this.#toolChainsOf(identity), ...read]);
    const writable = outermost([
      ...(plan.workspaceAccess === 'write' ? [workspace] : []),
      ...this.#usable(identity, written).values(),
    ]);
    const readable = [...new Set([workspace, ...named.values()])].filter((path) => !isWithinAny(path, writable));

    const cache = cacheFolder(this.#host, identity, workspace);
    return {
      readable,
      writable,
      links: new Map([...named].filter(([path, real]) => path !== real)),
      readOnly: [],
      absent: [],
      hidden: [this.#host.stateFolder]
        .filter((path) => isWithinAny(path, [...readable, ...writable]) && entryAt(path))
        .map((path) => ({ path })),
      cache,
      env: { ...cacheVariables(cache, identity.home), ...credentials.env },
    };
  }

  #toolChainsOf(identity: Identity): Map<string, string> {
    const known = this.#toolChains.get(identity.name) ?? this.#usable(identity, toolChains(this.#host, identity.home));
    this.#toolChains.set(identity.name, known);
    return known;
  }

  /** The paths that exist and are not the gate's own, each with its real path. */
  #usable(identity: Identity, paths: readonly string[]): Map<string, string> {
    const { stateFolder, scratch } = this.#host;
    const isGates = (real: string) =>
      isWithin(real, stateFolder) || real.startsWith(`${dirname(scratch.root)}/${SCRATCH_PREFIX}`);
    const resolved = [...new Set(paths)].map((path) => [path, realPath(path)] as const);
    return new Map(resolved.filter(([, real]) => isMountable(real) && !isGates(real) && canReach(identity, real)));
  }
}

function isMountable(real: string): boolean {
  return entryAt(real)?.isSymbolicLink() === false && !isWithinAny(real, ['/proc', '/dev']);
}
