import { createHash, randomUUID } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@shellgate/protocol/attempt';
import { pacer } from '../pace.ts';
import { entryAt, readSmallFile } from '../paths.ts';
import type { Entry, Tree, Trees } from './tree.ts';

const CHUNK_BYTES = 1024 * 1024;
const MAX_CACHED_TREES = 20_000;
/** Another process that shares the state folder may be about to record a checkpoint with these. */
const SPARE_NEWER_THAN_MS = 10 * 60_000;

/** Files' contents and folders' trees, each stored once under its SHA-256. */
export class Objects implements Trees {
  /** Bytes added since the last sweep. */
  grownBy = 0;
  readonly #folder: string;
  readonly #sweepMark: string;
  readonly #present = new Set<string>();
  readonly #trees = new Map<string, Tree>();
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  #lastSweep = '';

  constructor(parent: string) {
    this.#folder = join(parent, 'objects');
    this.#sweepMark = join(parent, 'swept');
  }

  /** Call before a snapshot: any process may have swept since the last one. */
  refresh(): void {
    const created = mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const lastSweep = readSmallFile(this.#sweepMark);
    if (created || lastSweep !== this.#lastSweep) this.#present.clear();
    this.#lastSweep = lastSweep;
  }

  pathOf(hash: string): string {
    return `${this.#folder}/${hash}`;
  }

  has(hash: string): boolean {
    if (this.#present.has(hash)) return true;
    if (!entryAt(this.pathOf(hash))) return false;
    utimesSync(this.pathOf(hash), new Date(), new Date());
    this.#present.add(hash);
    return true;
  }

  tree(hash: string): Tree {
    const known = this.#trees.get(hash);
    return known ?? this.#remember(hash, new Map<string, Entry>(JSON.parse(readFileSync(this.pathOf(hash), 'utf8'))));
  }

  putTree(tree: Tree): string {
    const hash = this.#put(Buffer.from(JSON.stringify([...tree])));
    this.#remember(hash, tree);
    return hash;
  }

  /** Reads no more than `size` bytes, however the file grows meanwhile. */
  async putFile(descriptor: number, size: number): Promise<string> {
    if (size <= CHUNK_BYTES) return this.#put(this.#read(descriptor, size));
    const [hasher, breathe, draft] = [createHash('sha256'), pacer(), this.pathOf(randomUUID())];
    const output = openSync(draft, 'wx', 0o600);
    try {
      for (let left = size; left > 0; left -= CHUNK_BYTES) {
        const bytes = this.#read(descriptor, Math.min(left, CHUNK_BYTES));
        hasher.update(bytes);
        writeFileSync(output, bytes);
        await breathe();
      }
    } finally {
      closeSync(output);
    }
    return this.#adopt(draft, hasher.digest('hex'), size);
  }

  /** Adds what `snapshot` needs to `reached`, and returns the size of what was new there. */
  async mark(snapshot: string, reached: Set<string>): Promise<number> {
    const breathe = pacer();
    const pending = [{ kind: 'folder', hash: snapshot }];
    let bytes = 0;
    for (const { kind, hash } of pending) {
      // A file could be given the very bytes of a tree, which must still be entered.
      if (reached.has(kind + hash)) continue;
      reached.add(kind + hash).add(hash);
      bytes += entryAt(this.pathOf(hash))?.size ?? 0;
      const entries = kind === 'folder' ? (attempt(() => this.tree(hash))?.values() ?? []) : [];
      for (const entry of entries) if ('hash' in entry) pending.push(entry);
      await breathe();
    }
    return bytes;
  }

  /** With `urgent`, new objects go too. */
  async sweep(reached: ReadonlySet<string>, urgent: boolean): Promise<void> {
    const breathe = pacer();
    const cutoff = urgent ? Number.POSITIVE_INFINITY : Date.now() - SPARE_NEWER_THAN_MS;
    for (const name of readdirSync(this.#folder)) {
      const path = this.pathOf(name);
      if (!reached.has(name) && (entryAt(path)?.mtimeMs ?? 0) < cutoff) rmSync(path, { force: true });
      await breathe();
    }
    writeFileSync(this.#sweepMark, randomUUID());
    this.grownBy = 0;
  }

  #read(descriptor: number, length: number): Buffer {
    return this.#chunk.subarray(0, readSync(descriptor, this.#chunk, 0, length, null));
  }

  #put(bytes: Buffer): string {
    const hash = createHash('sha256').update(bytes).digest('hex');
    if (this.has(hash)) return hash;
    const draft = this.pathOf(randomUUID());
    writeFileSync(draft, bytes, { mode: 0o600 });
    return this.#adopt(draft, hash, bytes.length);
  }

  #adopt(draft: string, hash: string, size: number): string {
    renameSync(draft, this.pathOf(hash));
    this.#present.add(hash);
    this.grownBy += size;
    return hash;
  }

  #remember(hash: string, tree: Tree): Tree {
    if (this.#trees.size >= MAX_CACHED_TREES) this.#trees.clear();
    this.#trees.set(hash, tree);
    return tree;
  }
}
