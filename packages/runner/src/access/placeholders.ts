import { mkdirSync, readdirSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { attempt } from '@shellgate/protocol/attempt';
import type { Reaper } from '../process/reaper.ts';

/** An empty folder, which git does not notice, or a file where only a file will do. */
export interface Placeholder {
  readonly path: string;
  readonly content?: string;
}

/** Only what exists can be mounted read-only, so a missing path is kept from being created by standing in its place. */
export class Placeholders {
  readonly #held = new Map<string, Placeholder & { holders: number }>();
  readonly #reaper: Reaper;

  constructor(reaper: Reaper) {
    this.#reaper = reaper;
  }

  /** A folder that someone has put files in meanwhile is a real one. */
  has(path: string): boolean {
    const held = this.#held.get(path);
    return held !== undefined && (held.content !== undefined || attempt(() => readdirSync(path))?.length === 0);
  }

  /** Returns the function that lets go. A placeholder stays until its last holder has. */
  hold(wanted: readonly Placeholder[]): () => void {
    const held = wanted.flatMap((placeholder) => this.#held.get(placeholder.path) ?? this.#create(placeholder) ?? []);
    for (const placeholder of held) placeholder.holders++;
    if (held.length > 0) this.#record();
    return () => {
      for (const placeholder of held) if (--placeholder.holders === 0) this.#remove(placeholder);
      if (held.length > 0) this.#record();
    };
  }

  #create({ path, content }: Placeholder): (Placeholder & { holders: number }) | undefined {
    return attempt(() => {
      if (content === undefined) mkdirSync(path);
      else writeFileSync(path, content, { flag: 'wx' });
      return this.#held.set(path, { path, content, holders: 0 }).get(path);
    });
  }

  #remove({ path, content }: Placeholder): void {
    this.#held.delete(path);
    attempt(() => (content === undefined ? rmdirSync(path) : unlinkSync(path)));
  }

  #record(): void {
    // With the slash, a file that has taken a folder's place is left alone.
    const paths = [...this.#held.values()].map(({ path, content }) => (content === undefined ? `${path}/` : path));
    attempt(() => this.#reaper.remember('placeholders', paths));
  }
}
