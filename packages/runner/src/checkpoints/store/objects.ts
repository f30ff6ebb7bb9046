import { createHash, randomUUID } from 'node:crypto';
import {
  closeSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@shellgate/protocol/plain';
import { pacer } from '../../pace.ts';
import { entryAt } from '../../paths.ts';
import type { Entry } from './entry.ts';
import { isSharded, type TreeNode, type Trees } from './tree.ts';

const CHUNK_BYTES = 1024 * 1024;
const ZEROS = Buffer.alloc(CHUNK_BYTES);
const MAX_CACHED_NODES = 20_000;
const NO_ENTRIES: TreeNode = new Map();
/** Format 1 knew a file by its hash alone. */
const NO_VERSION = { size: -1, mtime: 0, ino: 0 };

/** Files' contents, folders' trees and lists of changes, each stored once under its SHA-256. */
export class Objects implements Trees {
  /** Bytes added since the last sweep. */
  grownBy = 0;
  readonly folder: string;
  readonly #nodes = new Map<string, TreeNode>();
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES);

  constructor(parent: string) {
    this.folder = join(parent, 'objects');
  }

  pathOf(hash: string): string {
    return `${this.folder}/${hash}`;
  }

  json<Value>(hash: string): Value {
    return JSON.parse(readFileSync(this.pathOf(hash), 'utf8'));
  }

  putJson(value: unknown): string {
    return this.#put(Buffer.from(JSON.stringify(value)));
  }

  node(hash: string): TreeNode {
    const known = hash === '' ? NO_ENTRIES : this.#nodes.get(hash);
    if (known) return known;
    const stored = this.json<[string, Entry][] | { shards: string[] }>(hash);
    if ('shards' in stored) return this.#remember(hash, stored.shards);
    const complete = (entry: Entry) => (entry.kind === 'file' ? { ...NO_VERSION, ...entry } : entry);
    return this.#remember(hash, new Map(stored.map(([name, entry]) => [name, complete(entry)])));
  }

  putNode(node: TreeNode): string {
    const hash = this.putJson(isSharded(node) ? { shards: node } : [...node]);
    this.#remember(hash, node);
    return hash;
  }

  /** Reads no more than `size` bytes, however the file grows meanwhile. */
  async putFile(descriptor: number, size: number): Promise<string> {
    if (size <= CHUNK_BYTES) return this.#put(this.#read(descriptor, size));
    const [hasher, breathe, draft] = [createHash('sha256'), pacer(), this.pathOf(randomUUID())];
    const output = openSync(draft, 'wx', 0o600);
    try {
      let end = 0;
      for (let left = size; left > 0; left -= CHUNK_BYTES) {
        const bytes = this.#read(descriptor, Math.min(left, CHUNK_BYTES));
        hasher.update(bytes);
        // A sparse file stays sparse.
        for (let done = bytes.equals(ZEROS) ? CHUNK_BYTES : 0; done < bytes.length; )
          done += writeSync(output, bytes, done, bytes.length - done, end + done);
        end += bytes.length;
        await breathe();
      }
      ftruncateSync(output, end);
      return this.#adopt(draft, hasher.digest('hex'), size);
    } finally {
      closeSync(output);
      rmSync(draft, { force: true });
    }
  }

  /** Adds these objects, and all that these trees hold, to `reached`. Returns the size of what was new there. */
  async mark(files: readonly string[], trees: readonly string[], reached: Set<string>): Promise<number> {
    const breathe = pacer();
    const pending = [...trees];
    let bytes = 0;
    const reach = (hash: string, size = -1) => {
      if (!reached.has(hash)) bytes += size < 0 ? (entryAt(this.pathOf(hash))?.size ?? 0) : size;
      reached.add(hash);
    };
    for (const hash of files) reach(hash);
    for (const tree of pending) {
      // A file could be given the very bytes of a tree, which must still be entered.
      if (tree === '' || reached.has(`tree ${tree}`)) continue;
      reached.add(`tree ${tree}`);
      reach(tree);
      const node = attempt(() => this.node(tree)) ?? NO_ENTRIES;
      for (const entry of node.values()) {
        if (typeof entry === 'string') pending.push(entry);
        else if (entry.kind === 'folder') pending.push(entry.hash);
        else if (entry.kind === 'file' && entry.hash) reach(entry.hash, entry.size);
      }
      await breathe();
    }
    return bytes;
  }

  async sweep(reached: ReadonlySet<string>): Promise<void> {
    const breathe = pacer();
    for (const name of readdirSync(this.folder)) {
      if (!reached.has(name)) rmSync(this.pathOf(name), { force: true });
      await breathe();
    }
    this.grownBy = 0;
  }

  #read(descriptor: number, length: number): Buffer {
    return this.#chunk.subarray(0, readSync(descriptor, this.#chunk, 0, length, null));
  }

  #put(bytes: Buffer): string {
    const hash = createHash('sha256').update(bytes).digest('hex');
    if (entryAt(this.pathOf(hash))?.size === bytes.length) return hash;
    const draft = this.pathOf(randomUUID());
    writeFileSync(draft, bytes, { mode: 0o600 });
    return this.#adopt(draft, hash, bytes.length);
  }

  #adopt(draft: string, hash: string, size: number): string {
    renameSync(draft, this.pathOf(hash));
    this.grownBy += size;
    return hash;
  }

  #remember(hash: string, node: TreeNode): TreeNode {
    if (this.#nodes.size >= MAX_CACHED_NODES) this.#nodes.clear();
    this.#nodes.set(hash, node);
    return node;
  }
}
