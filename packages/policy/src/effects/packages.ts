import {
  baseName,
  isWidelyUsed,
  isWithin,
  join,
  packageNamedBy,
  parentOf,
  probablyMeant,
  type Registry,
} from '@shellgate/analyzer';
import type { EffectOf } from '@shellgate/protocol';
import { requestsIn } from './manifests.ts';
import { type Judgement, type PolicyContext, placeOf, quote } from './policy-context.ts';

type Install = EffectOf<'install'>;
type FromRegistry = Install & { readonly registry: Registry };

/** The files in a project that can choose a registry, and what such a choice looks like in them. */
const SETTINGS: Readonly<Record<Registry, readonly [files: string, choice: RegExp]>> = {
  npm: [
    '.npmrc .yarnrc .yarnrc.yml bunfig.toml pnpm-workspace.yaml',
    /registr|scopes|userconfig|globalconfig|override/i,
  ],
  pypi: [
    '.venv/pip.conf venv/pip.conf .venv/pip.ini uv.toml poetry.toml pdm.toml pyproject.toml Pipfile',
    /index[-_]url|find[-_]links|\[(tool\.\w+\.)?(index|sources?|repositories|pypi)\b|^[ \t]*(index|sources|constraint|requirement) *[=.:]/im,
  ],
  crates: ['.cargo/config .cargo/config.toml', /source|registr|patch/],
  go: ['go.work', /replace/],
};
/** These managers install all else that their manifest names too. */
const MANIFESTS: Readonly<Record<string, RegExp>> = {
  'package.json': /^(npm|pnpm|yarn|yarnpkg|bun)$/,
  'pyproject.toml': /^(uv|poetry|pdm|rye)$/,
  Pipfile: /^pipenv$/,
};
/** Each unlisted name is compared with thousands. Any further ones escalate. */
const MOST_COMPARED = 8;

export function judgeNearMiss({ registry, packages }: Install): Judgement | undefined {
  if (!registry) return undefined;
  for (const request of packages.filter((each) => !isWidelyUsed(registry, each)).slice(0, MOST_COMPARED)) {
    const meant = probablyMeant(registry, request);
    if (meant === undefined) continue;
    return {
      code: 'install.near-miss',
      what: `would fetch ${quote(request)}, which is probably a misspelling of ${quote(meant)}`,
      suggestion: `Install ${quote(meant)}, if that is what you meant.`,
    };
  }
  return undefined;
}

/** Whether all that an install would fetch is widely used, and comes from a registry that no uncommitted file chose. */
export function addsOnlyWidelyUsed(effect: Install, policyContext: PolicyContext): boolean {
  const { registry, packages } = effect;
  if (!registry || effect.on !== undefined || effect.match !== 'exact' || placeOf(effect, policyContext) === 'outside')
    return false;
  return (
    packages.every((request) => isWidelyUsed(registry, request)) &&
    fetchesNothingElse({ ...effect, registry }, policyContext)
  );
}

/** Whether no uncommitted file, and no earlier part of the command, chose the registry. */
export function usesOwnRegistry({ registry, path }: FromRegistry, policyContext: PolicyContext): boolean {
  const [names, choice] = SETTINGS[registry];
  const folders = foldersFrom(path).filter(
    (folder) => placeOf({ path: folder, match: 'exact' }, policyContext) !== 'outside',
  );
  const settings = folders.flatMap((folder) => names.split(' ').map((name) => join(folder, name)));
  if (policyContext.earlier.manifests.some((file) => settings.includes(file))) return false;
  const repository = policyContext.facts.repository(path);
  const isCommitted = (file: string) => repository?.tracked.includes(file) && !repository.modified.includes(file);
  return !settings.some((file) => choice.test(policyContext.facts.readText(file) ?? '') && !isCommitted(file));
}

/** Whether the packages come from that registry, and the manifest brings in nothing new beside them. */
export function fetchesNothingElse(effect: FromRegistry, policyContext: PolicyContext): boolean {
  const { registry, path, manager } = effect;
  const isManifest = (file: string): boolean => MANIFESTS[baseName(file)]?.test(manager) ?? false;
  if (policyContext.earlier.manifests.some(isManifest) || !usesOwnRegistry(effect, policyContext)) return false;
  const changed = policyContext.facts.repository(path)?.changedManifests ?? [];
  return changed
    .filter((file) => isManifest(file) && (isWithin(file, path) || isWithin(path, parentOf(file))))
    .every((file) => namesNothingNew(registry, file, policyContext));
}

function foldersFrom(folder: string): string[] {
  const parent = parentOf(folder);
  return parent === folder || parent === '' ? [folder] : [folder, ...foldersFrom(parent)];
}

/** An earlier addition leaves the manifest changed. Each dependency must be widely used, or have been installed before. */
function namesNothingNew(registry: Registry, manifest: string, { facts }: PolicyContext): boolean {
  const folder = parentOf(manifest);
  const wasInstalled = (name: string): boolean =>
    registry === 'npm'
      ? facts.typeOf(join(folder, `node_modules/${name}/package.json`)) === 'file'
      : ['uv', 'poetry', 'pdm'].some((tool) =>
          facts.readText(join(folder, `${tool}.lock`))?.includes(`name = "${name}"`),
        );
  const isKnown = (request: string): boolean => {
    const name = packageNamedBy(registry, request);
    return name !== undefined && (isWidelyUsed(registry, request) || wasInstalled(name));
  };
  return requestsIn(baseName(manifest), facts.readText(manifest) ?? '')?.every(isKnown) ?? false;
}
