import type { EffectOf } from '@shellgate/protocol';
import { isNearMiss } from './near-miss.ts';

// The widely used packages of each registry. scripts/data/widely-used.mjs renews the lists. They are long, so
// each is loaded on first use.

export type Registry = NonNullable<EffectOf<'install'>['registry']>;

interface Notation {
  /** Rows of names, the most used first where the source has a ranking. */
  list(): { readonly names: readonly string[] };
  /** A name and perhaps its versions, and nothing that would fetch something else: no address, path, alias or commit. */
  readonly request: RegExp;
  /** The spelling under which the registry files a name. */
  normalize(name: string): string;
}

const NOTATIONS: Readonly<Record<Registry, Notation>> = {
  npm: {
    list: () => require('./npm.json'),
    request: /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:@(?:latest|next|\*|[\^~<>=v ]*\d[\w.*+ <>=|^~-]*))?$/,
    normalize: (name) => name,
  },
  pypi: {
    list: () => require('./pypi.json'),
    request: /^(\w[\w.-]*)(?:\[[\w, .-]*\])? *(?:[=<>!~]=?=? *\d[\w.*+!, <>=~-]*)?$/,
    normalize: (name) => name.toLowerCase().replace(/[-_.]+/g, '-'),
  },
  crates: {
    list: () => require('./crates.json'),
    request: /^(\w[\w-]*)(?:@[\^~<>= ]*\d[\w.*+, <>=-]*)?$/,
    normalize: (name) => name.toLowerCase().replaceAll('_', '-'),
  },
  go: {
    list: () => require('./go.json'),
    request: /^(\w[\w.-]*(?:\/\w[\w.~-]*)+)(?:\/\.\.\.)?(?:@(?:latest|v\d+(?:\.\d+){0,2}))?$/,
    normalize: (name) => name,
  },
};
const ARCHIVE = /\.(whl|zip|tar|tgz|gz|bz2|xz)$/i;
/** npm's limit for a name, with room for a version. */
const LONGEST_REQUEST = 300;
/** A slip is looked for only among the best-known names, or many a small package would be taken for one. */
const BEST_KNOWN = 4000;

const lists = new Map<Registry, ReadonlySet<string>>();

function listOf(registry: Registry): ReadonlySet<string> {
  const list = lists.get(registry) ?? new Set(NOTATIONS[registry].list().names.join(' ').split(' '));
  lists.set(registry, list);
  return list;
}

/** The package that a request such as `zod@^4` or `uvicorn[standard]>=0.30` takes from the registry, if it plainly does. */
export function packageNamedBy(registry: Registry, request: string): string | undefined {
  if (request.length > LONGEST_REQUEST || ARCHIVE.test(request)) return undefined;
  const name = NOTATIONS[registry].request.exec(request)?.[1];
  return name && NOTATIONS[registry].normalize(name);
}

/** A Go package comes with the module that holds it. */
function spellings(registry: Registry, name: string): string[] {
  const parts = name.split('/');
  return registry === 'go' ? parts.slice(0, 6).map((_, last) => parts.slice(0, last + 1).join('/')) : [name];
}

export function isWidelyUsed(registry: Registry, request: string): boolean {
  const name = packageNamedBy(registry, request);
  return name !== undefined && spellings(registry, name).some((each) => listOf(registry).has(each));
}

/** The listed package that a request for an unlisted one probably meant. */
export function probablyMeant(registry: Registry, request: string): string | undefined {
  const name = packageNamedBy(registry, request);
  if (name === undefined || isWidelyUsed(registry, request)) return undefined;
  // npm and Go tell letter case apart.
  const given = spellings(registry, name.toLowerCase());
  return [...listOf(registry)].slice(0, BEST_KNOWN).find((known) => {
    const lower = known.toLowerCase();
    return given.some((each) => each === lower || (isNearMiss(each, lower) && !shareOwner(each, lower)));
  });
}

/** Only its owner can publish in an npm scope, or below an account on a code host. */
function shareOwner(name: string, known: string): boolean {
  const owner = /^(@[^/]+|[^/]+\/[^/]+)\//.exec(name)?.[0];
  return owner !== undefined && known.startsWith(owner);
}
