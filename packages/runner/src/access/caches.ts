import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import type { Confinement } from '../confinement/plan.ts';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import { entryAt, isWithin, realPath } from '../paths.ts';
import type { Identity } from '../process/identity.ts';

/** Caches that no variable moves on its own, by their place in the home folder. */
export const CACHES_IN_HOME = ['.cargo/registry', '.cargo/git', '.m2/repository'];

export function workspaceKey(workspace: string): string {
  return createHash('sha256').update(workspace).digest('hex').slice(0, 16);
}

/** Each workspace has caches of its own: a poisoned shared cache would reach the host and other projects. */
export function openCache({ stateFolder, scratch }: RunnerHost, identity: Identity, workspace: string): string {
  const lasting = !identity.switchTo && !isWithin(workspace, scratch.root);
  const key = workspaceKey(workspace);
  const folder = lasting ? join(stateFolder, 'caches', key) : join(scratch.root, `cache-${key}`);
  if (!entryAt(folder)) {
    for (const path of ['', ...CACHES_IN_HOME.flatMap((inner) => [dirname(inner), inner])])
      scratch.folder(identity, join(folder, path));
  }
  return folder;
}

/** The user's own Python packages stay importable, although pip installs into the cache. */
export function linkUserPackages(cache: string, identity: Identity, { scratch }: RunnerHost): void {
  const versions = attempt(() => readdirSync(join(identity.home, '.local/lib'))) ?? [];
  for (const version of versions.filter((name) => /^python[\d.]+t?$/.test(name))) {
    const parts = ['python', 'python/lib', `python/lib/${version}`, `python/lib/${version}/site-packages`];
    const list = join(cache, `${parts.at(-1)}/user.pth`);
    // Commands write to the cache, and could have left a link on the way.
    if (entryAt(list) || realPath(list) !== list) continue;
    const packages = JSON.stringify(join(identity.home, '.local/lib', version, 'site-packages'));
    attempt(() => {
      for (const part of parts) if (!entryAt(join(cache, part))) scratch.folder(identity, join(cache, part));
      writeFileSync(list, `import site; site.addsitedir(${packages})\n`, { flag: 'wx' });
    });
  }
}

export function cacheVariables(folder: string, home: string, { network, unseenCode }: Confinement): ProcessVariables {
  const runsPnpm = network.kind === 'session' && network.managers.includes('pnpm');
  const corepack = join(home, '.cache/node/corepack');
  return {
    XDG_CACHE_HOME: folder,
    npm_config_cache: join(folder, 'npm'),
    pnpm_config_store_dir: join(folder, 'pnpm-store'),
    // Older pnpm reads npm's variables, about which npm itself would warn.
    ...(runsPnpm && { npm_config_store_dir: join(folder, 'pnpm-store'), npm_config_confirm_modules_purge: 'false' }),
    YARN_GLOBAL_FOLDER: join(folder, 'yarn-global'),
    BUN_INSTALL_CACHE_DIR: join(folder, 'bun'),
    GOMODCACHE: join(folder, 'go-modules'),
    GRADLE_USER_HOME: join(folder, 'gradle'),
    NUGET_PACKAGES: join(folder, 'nuget'),
    // A check only reads, so the workspace, where Ruff would keep its cache, is read-only.
    RUFF_CACHE_DIR: join(folder, 'ruff'),
    UV_LINK_MODE: 'copy',
    // Without a virtual environment pip installs for the user, and the home folder does not last. What is installed
    // is unseen code, so understood tools must not load it.
    ...(unseenCode && { PYTHONUSERBASE: join(folder, 'python') }),
    // These hold programs that the user has installed, which stay the host's and read-only.
    ...(entryAt(corepack) && { COREPACK_HOME: corepack }),
    PLAYWRIGHT_BROWSERS_PATH: join(home, '.cache/ms-playwright'),
  };
}
