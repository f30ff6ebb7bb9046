import { basename, dirname } from 'node:path';
import { secretKind } from '@shellgate/analyzer';
import type { Confinement } from '../confinement/plan.ts';
import { findRepository, repositoryAt } from '../git/repository.ts';
import type { RunnerHost } from '../host.ts';
import { entryAt, isWithin, isWithinAny, outermost, realPath } from '../paths.ts';
import { canReach, type Identity } from '../process/identity.ts';
import { SCRATCH_PREFIX } from '../process/scratch.ts';
import type { Access } from './access.ts';
import { cacheVariables, linkUserPackages, openCache } from './caches.ts';
import { allowingForPlantedConfig, gitGrants } from './git-grants.ts';
import { type Grantee, readGrants, writeGrants } from './grants.ts';
import { hideSecrets, secretsInHome, withoutNested } from './hiding.ts';
import { rootOnlyFiles } from './host-secrets.ts';
import { hostTempTargets } from './host-temp.ts';
import { type Lock, throughLinks } from './locks.ts';
import { linksNamedIn } from './named-links.ts';
import { ofGitFolder, runsLater } from './protection.ts';
import { npmSettingsWithoutSecrets, settingsWithoutLogins } from './registry-settings.ts';
import { credentialsOf } from './services.ts';
import { noFindings, type SurveyFindings, Surveyor } from './survey.ts';
import { shimRewriters, toolChains } from './tool-chains.ts';

/** How far to look for secrets in each folder outside the workspace that a command reads. */
const MAX_OUTSIDE_FOLDERS = 2000;
const MAX_APPLICATIONS = 64;

/** Paths as they were named, each with its real path. */
type RealPaths = Map<string, string>;

interface BaseAccess {
  readonly tools: RealPaths;
  readonly secrets: readonly string[];
}

/** Works a plan out against the disk, for either sandbox to enforce. */
export class AccessResolver {
  readonly #host: RunnerHost;
  readonly #surveyor = new Surveyor();
  readonly #standing = new Map<string, BaseAccess>();

  constructor(host: RunnerHost) {
    this.#host = host;
  }

  async resolve(asked: Grantee): Promise<Access> {
    const { identity, cwd } = asked;
    const { home } = identity;
    const { stateFolder, protectedPaths, tracked } = this.#host;
    const standing = await this.#standingFor(identity);
    const repository = findRepository(asked.plan.workspace, home);
    const plan = allowingForPlantedConfig(asked.plan, cwd, repository);
    const grantee = { ...asked, plan };
    const credentials = credentialsOf(plan.network.services, this.#host, home);
    const git = gitGrants(plan, repository, cwd, home);
    const hostTemp = hostTempTargets(grantee);

    const entrusted = this.#locate(identity, credentials.paths);
    const read = this.#locate(identity, [
      ...readGrants(grantee),
      ...git.read,
      // Read-only, so that the change fails. Unseen code is not shown what it did not ask to read.
      ...(plan.unseenCode ? [] : hostTemp),
      ...(plan.network.kind === 'host' ? ['/etc/resolv.conf'] : []),
    ]);
    const written = this.#locate(identity, [
      ...writeGrants(grantee),
      ...git.written,
      ...git.pushedTo,
      ...(plan.unseenCode ? [] : credentials.refreshed),
    ]);
    const named = new Map([...standing.tools, ...entrusted, ...read]);
    const writable = outermost([...(plan.workspaceAccess === 'write' ? [plan.workspace] : []), ...written.values()]);
    const granted = [...new Set([plan.workspace, ...named.values(), ...writable])];

    const findings = await this.#survey(plan, [...read.values(), ...writable]);
    const known = [
      ...standing.secrets,
      ...plan.secretFiles,
      ...[...read.values()].filter((path) => secretKind(path, home) && entryAt(path)?.isFile()),
    ];
    const exposure = { plan, home, granted, entrusted: [...entrusted.values()], findings, known };
    const secrets = await hideSecrets(exposure, tracked);
    const gates = [stateFolder, '/run'].filter((path) => isWithinAny(dirname(path), granted) && entryAt(path));
    const hidden = withoutNested(
      [...[...gates, ...shimRewriters(this.#host, plan)].map((path) => ({ path })), ...secrets],
      granted,
    );

    const nested = findings.repositories.filter((top) => isWithin(top, plan.workspace) && top !== repository?.top);
    const repositories = [repository, ...nested.map(repositoryAt)].flatMap((found) => found ?? []);
    const protectedPlaces = [
      ...runsLater(plan, repositories),
      ...git.pushedTo.flatMap((remote) => ofGitFolder(remote, plan, false)),
      ...[stateFolder, ...protectedPaths].map((path): Lock => ({ path, kind: 'gate' })),
    ];
    const locks = [
      ...plan.unsaved.map((path): Lock => ({ path, kind: 'unsaved' })),
      ...throughLinks(protectedPlaces, plan.workspace),
      ...secrets.map(({ path }): Lock => ({ path, kind: 'secret' })),
    ].filter(({ path }) => isWithinAny(path, writable));

    const cache = openCache(this.#host, identity, plan.workspace);
    if (plan.unseenCode) linkUserPackages(cache, identity, this.#host);
    return {
      plan,
      locks,
      repositories,
      readable: granted.filter(
        (path) => !isWithinAny(path, writable) && (path === plan.workspace || !isWithin(path, plan.workspace)),
      ),
      writable,
      links: new Map([...named, ...linksNamedIn(asked.command, granted)].filter(([path, real]) => path !== real)),
      hostTemp,
      hidden: [...hidden, ...settingsWithoutLogins(plan, home, granted)],
      cache,
      env: {
        ...cacheVariables(cache, home, plan),
        ...npmSettingsWithoutSecrets(plan, home),
        ...credentials.env,
      },
    };
  }

  /** What holds for all of a user's runs. */
  async #standingFor(identity: Identity): Promise<BaseAccess> {
    const known = this.#standing.get(identity.name);
    if (known) return known;
    const tools = this.#locate(identity, toolChains(this.#host, identity.home));
    // Applications live among the tools, in /opt above all, with their .env at their top. Tools' own
    // files only look like secrets: certificates end in .pem, and Go's defaults are in go.env.
    const findings = noFindings();
    for (const root of tools.values())
      await this.#surveyor.survey(root, root === '/opt' ? MAX_APPLICATIONS : 1, findings);
    const envFiles = findings.secrets.filter((path) => basename(path).startsWith('.env'));
    const inHomes = [...new Set([identity.home, this.#host.home])].flatMap(secretsInHome);
    const standing = {
      tools,
      secrets: [...inHomes, ...envFiles, ...(identity.uid === 0 ? rootOnlyFiles() : [])],
    };
    this.#standing.set(identity.name, standing);
    return standing;
  }

  /** Keeps the paths that exist and are not the gate's own. */
  #locate(identity: Identity, paths: readonly string[]): RealPaths {
    const { stateFolder, scratch } = this.#host;
    const isGates = (real: string) =>
      isWithin(real, stateFolder) || real.startsWith(`${dirname(scratch.root)}/${SCRATCH_PREFIX}`);
    const resolved = [...new Set(paths)].map((path) => [path, realPath(path)] as const);
    return new Map(resolved.filter(([, real]) => isMountable(real) && !isGates(real) && canReach(identity, real)));
  }

  async #survey({ workspace, roams }: Confinement, granted: readonly string[]): Promise<SurveyFindings> {
    const findings = noFindings();
    await this.#surveyor.survey(workspace, roams ? Number.POSITIVE_INFINITY : 1, findings);
    const outside = roams ? outermost(granted).filter((root) => !isWithin(root, workspace)) : [];
    for (const root of outside) await this.#surveyor.survey(root, MAX_OUTSIDE_FOLDERS, findings);
    return findings;
  }
}

function isMountable(real: string): boolean {
  return entryAt(real)?.isSymbolicLink() === false && !isWithinAny(real, ['/proc', '/dev']);
}
