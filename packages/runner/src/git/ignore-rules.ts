import ignore, { type Ignore } from 'ignore';
import { foldersBetween, readSmallFile } from '../paths.ts';
import type { GitFolders } from './repository.ts';

/** Matching backtracks, and a command can write the rules. Real ones stay below this. */
const MAX_WILDCARDS = 4;

/** One folder's `.gitignore`, on top of those above it. */
export class IgnoreRules {
  readonly text: string;
  readonly parent: IgnoreRules | undefined;
  readonly #folder: string;
  readonly #matcher: Ignore;

  constructor(folder: string, text: string, parent?: IgnoreRules) {
    this.text = text;
    this.parent = parent;
    this.#folder = folder;
    const rules = text.split(/\r?\n/).filter((rule) => (rule.match(/\*+/g) ?? []).length <= MAX_WILDCARDS);
    this.#matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(rules);
  }

  ignores(path: string, isFolder: boolean): boolean {
    const { ignored, unignored } = this.#matcher.test(path.slice(this.#folder.length + 1) + (isFolder ? '/' : ''));
    return ignored || (!unignored && (this.parent?.ignores(path, isFolder) ?? false));
  }
}

/** By the repository's own rules, without the user's. */
export function isIgnoredIn({ top, commonFolder }: GitFolders, file: string): boolean {
  let rules = new IgnoreRules(top, readSmallFile(`${commonFolder}/info/exclude`));
  for (const folder of [top, ...foldersBetween(top, file)])
    rules = new IgnoreRules(folder, readSmallFile(`${folder}/.gitignore`), rules);
  return rules.ignores(file, false);
}
