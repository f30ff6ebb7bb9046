import { readdirSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { gitPointerTarget } from '@shellgate/analyzer';
import { attempt } from '@shellgate/protocol/plain';
import { installsHooks } from '../access/protection.ts';
import type { Confinement } from '../confinement/plan.ts';
import type { GitFolders } from '../git/repository.ts';
import { entryAt, isWithin } from '../paths.ts';
import { ALLOW, type GuardAnswer } from './actions.ts';
import { riskySettings } from './git-config.ts';
import { contentAt } from './known-content.ts';

/** All that git itself ever writes to a worktree's `commondir`. */
export const WORKTREE_COMMONDIR = '../..\n';
const NOTHING = Buffer.alloc(0);

/** Judges git's own files by what they mean. */
export class GitFiles {
  readonly #plan: Confinement;
  readonly #repositories: readonly GitFolders[];

  constructor(plan: Confinement, repositories: readonly GitFolders[]) {
    this.#plan = plan;
    this.#repositories = repositories;
  }

  /** What in this content of a git file needs a person: settings, or the file's name. */
  async objections(path: string, content: Buffer, isNew: boolean): Promise<string[]> {
    const name = basename(path).toLowerCase();
    if (name === '.git') return this.#leadsToGuardedFolder(`${content}`) ? [] : [name];
    if (isWorktreesCommondir(path)) return `${content}` === WORKTREE_COMMONDIR ? [] : [name];
    if (!isConfig(path)) return [name];
    const { git, commandText } = this.#plan;
    const configEdit = { isNew, gitCommand: git === 'read' ? undefined : commandText };
    const risky = await riskySettings(contentAt(path) ?? NOTHING, content, configEdit).catch(() => [name]);
    const owner = this.#repositories.find(({ commonFolder }) => commonFolder === dirname(path));
    return owner && installsHooks(this.#plan, owner) ? risky.filter((key) => key !== 'core.hookspath') : risky;
  }

  /** A HEAD turns its folder into a repository, so what is already there counts. Gives the path that may not. */
  async beforeHead(folder: string): Promise<GuardAnswer | string> {
    const [config, hooks] = [join(folder, 'config'), join(folder, 'hooks')];
    const names = attempt(() => readdirSync(hooks)) ?? [];
    if (entryAt(hooks)?.isSymbolicLink() || names.some((name) => !name.includes('.'))) return hooks;
    const planted = ['commondir', 'config.worktree'].map((name) => join(folder, name)).find(entryAt);
    if (planted || !entryAt(config) || entryAt(config)?.isDirectory()) return planted ?? ALLOW;
    const content = contentAt(config);
    const configEdit = { isNew: true, gitCommand: undefined };
    const isPlain = content && (await riskySettings(NOTHING, content, configEdit).catch(() => [config])).length === 0;
    // Written anew, as the command may still hold the old file open.
    return isPlain ? { ...ALLOW, sibling: { name: 'config', content } } : config;
  }

  /** A worktree's or a submodule's `.git` may point only where the guard has watched all that was written. */
  #leadsToGuardedFolder(pointer: string): boolean {
    const target = gitPointerTarget(pointer);
    if (target === undefined || /[\r\n]/.test(target) || normalize(target) !== target) return false;
    const folders = this.#repositories.flatMap(({ commonFolder }) => [
      `${commonFolder}/modules`,
      `${commonFolder}/worktrees`,
    ]);
    return /^(\.\.\/)+\.git\/(modules|worktrees)\//.test(target) || folders.some((folder) => isWithin(target, folder));
  }
}

export function isConfig(path: string): boolean {
  return /\/config(\.worktree)?$/i.test(path);
}

export function isWorktreesCommondir(path: string): boolean {
  return /\/\.git\/worktrees\/[^/]+\/commondir$/.test(path);
}
