import ignore, { type Ignore } from 'ignore';

/** Left out wherever they are, with or without a `.gitignore`. */
export const DEPENDENCY_FOLDERS = new Set(['node_modules', '.pnpm-store', '.venv', '__pycache__']);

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
