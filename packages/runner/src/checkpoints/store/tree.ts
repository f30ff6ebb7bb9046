import { type Difference, type Entry, isSame } from './entry.ts';

/** A large folder is split by its names' hashes, so that a change rewrites a few small nodes. */
const MAX_LEAF_ENTRIES = 64;
const SHARD_BITS = 4;
const MAX_DEPTH = 32 / SHARD_BITS;

/** A folder's entries by name, or the hashes of its parts. The hash `''` stands for an empty one. */
export type TreeNode = ReadonlyMap<string, Entry> | readonly string[];

export interface Trees {
  node(hash: string): TreeNode;
  putNode(node: TreeNode): string;
}

export function isSharded(node: TreeNode): node is readonly string[] {
  return Array.isArray(node);
}

export function treeOf(entry: Entry | undefined): string {
  return entry?.kind === 'folder' ? entry.hash : '';
}

export function entriesOf(trees: Trees, tree: string): ReadonlyMap<string, Entry> {
  const node = trees.node(tree);
  return isSharded(node) ? new Map(node.flatMap((shard) => [...entriesOf(trees, shard)])) : node;
}

export function entryIn(trees: Trees, tree: string, path: string): Entry | undefined {
  const [first = '', ...rest] = path.split('/');
  return rest.reduce((entry, name) => childOf(trees, treeOf(entry), name), childOf(trees, tree, first));
}

function childOf(trees: Trees, tree: string, name: string, depth = 0): Entry | undefined {
  const node = trees.node(tree);
  return isSharded(node) ? childOf(trees, node[shardOf(name, depth)] ?? '', name, depth + 1) : node.get(name);
}

/** The tree with these entries set or removed. */
export function updated(trees: Trees, tree: string, edits: [string, Entry | undefined][], depth = 0): string {
  if (edits.length === 0) return tree;
  const node = trees.node(tree);
  const intoShards = (shards: readonly string[], all: typeof edits) => {
    const groups = shards.map((): typeof edits => []);
    for (const edit of all) groups[shardOf(edit[0], depth)]?.push(edit);
    return trees.putNode(groups.map((group, index) => updated(trees, shards[index] ?? '', group, depth + 1)));
  };
  if (isSharded(node)) return intoShards(node, edits);
  const entries = [...new Map([...node, ...edits])].filter((edit): edit is [string, Entry] => edit[1] !== undefined);
  if (entries.length > MAX_LEAF_ENTRIES && depth < MAX_DEPTH)
    return intoShards(new Array(2 ** SHARD_BITS).fill(''), entries);
  return entries.length === 0 ? '' : trees.putNode(new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/** FNV-1a. It is part of the stored format. */
function shardOf(name: string, depth: number): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return ((hash ^ (hash >>> 16)) >>> (depth * SHARD_BITS)) % 2 ** SHARD_BITS;
}

/** The differences between two trees, parents before their children. */
export function* between(trees: Trees, from: string, to: string, prefix = ''): Generator<Difference> {
  for (const [name, a, b] of [...pairsIn(trees, from, to)].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (!isSame(a, b) || wasReplaced(a, b)) yield { path: prefix + name, from: a, to: b };
    if (a?.kind !== 'skipped' && b?.kind !== 'skipped')
      yield* between(trees, treeOf(a), treeOf(b), `${prefix}${name}/`);
  }
}

/** All that a tree holds, parents before their children. */
export function* everythingIn(trees: Trees, tree: string, prefix: string): Generator<[string, Entry]> {
  for (const { path, to } of between(trees, '', tree, prefix)) if (to) yield [path, to];
}

/** Two files that were not read can share a size and a time. */
function wasReplaced(a: Entry | undefined, b: Entry | undefined): boolean {
  return a?.kind === 'file' && b?.kind === 'file' && !(a.hash && b.hash) && !a.staged && a.ino !== b.ino;
}

function* pairsIn(trees: Trees, from: string, to: string): Generator<[string, Entry | undefined, Entry | undefined]> {
  if (from === to) return;
  const [a, b] = [trees.node(from), trees.node(to)];
  if (isSharded(a) && isSharded(b)) {
    for (const [index, shard] of a.entries()) yield* pairsIn(trees, shard, b[index] ?? '');
    return;
  }
  const [inA, inB] = [entriesOf(trees, from), entriesOf(trees, to)];
  for (const name of new Set([...inA.keys(), ...inB.keys()])) yield [name, inA.get(name), inB.get(name)];
}
