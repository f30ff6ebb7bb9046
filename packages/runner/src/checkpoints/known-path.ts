import { readdirSync, type Stats } from 'node:fs';
import { attempt } from '@shellgate/protocol/attempt';
import { entryAt, readSmallFile } from '../paths.ts';
import { type Stamp, stampOf } from '../stamp.ts';
import { DEPENDENCY_FOLDERS, IgnoreRules } from './ignore-rules.ts';
import type { Entry, Saved } from './tree.ts';

/** What the last scan learned about one path, so that the next need not learn it again. */
export class KnownPath {
  readonly name: string;
  readonly path: string;
  stamp: Stamp | undefined;
  /** What was saved of it. */
  saved: Saved | undefined;
  /** What stood for it in its folder's tree. */
  listed: Entry | undefined;
  children: KnownPath[] | undefined;
  #rules: IgnoreRules | undefined;
  #ignored: { readonly by: IgnoreRules | undefined; readonly asFolder: boolean; readonly is: boolean } | undefined;

  constructor(name: string, path: string) {
    this.name = name;
    this.path = path;
  }

  /** Gives `undefined` for a folder that cannot be read. */
  relist(stats: Stats): KnownPath[] | undefined {
    const known = new Map(this.children?.map((child) => [child.name, child]));
    this.stamp = stampOf(stats);
    // Without the right to search it, every entry would seem to be gone.
    const names = entryAt(`${this.path}/.`) && attempt(() => readdirSync(this.path).sort());
    this.children = names?.map((name) => known.get(name) ?? new KnownPath(name, `${this.path}/${name}`));
    return this.children;
  }

  /** The same object as last time while the rules are the same, so that their verdicts can be remembered. */
  rulesInside(parent: IgnoreRules | undefined): IgnoreRules | undefined {
    if (!this.children?.some(({ name }) => name === '.gitignore')) return parent;
    const text = readSmallFile(`${this.path}/.gitignore`);
    if (this.#rules?.text !== text || this.#rules.parent !== parent)
      this.#rules = new IgnoreRules(this.path, text, parent);
    return this.#rules;
  }

  isIgnored(rules: IgnoreRules | undefined, isFolder: boolean): boolean {
    if (!this.#ignored || this.#ignored.by !== rules || this.#ignored.asFolder !== isFolder) {
      const byName = isFolder && (this.name === '.git' || DEPENDENCY_FOLDERS.has(this.name));
      this.#ignored = { by: rules, asFolder: isFolder, is: byName || (rules?.ignores(this.path, isFolder) ?? false) };
    }
    return this.#ignored.is;
  }
}
