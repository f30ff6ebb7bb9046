import { constants, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isRebuildable } from '@shellgate/analyzer';
import { attempt } from '@shellgate/protocol/plain';
import type { Access } from '../access/access.ts';
import { isOpened, isRemovable, type Lock } from '../access/locks.ts';
import { mayPlant } from '../access/protection.ts';
import { isSurveyed } from '../access/survey.ts';
import { type Confinement, TEMP_FOLDERS } from '../confinement/plan.ts';
import type { Tracked } from '../git/tracked.ts';
import { entryAt, foldersBetween, isWithin, isWithinAny, realPath } from '../paths.ts';
import {
  ALLOW,
  COPY_INSTEAD,
  DONE,
  failing,
  type GuardAnswer,
  type PathOperation,
  READ_ONLY,
  STAGE,
} from './actions.ts';
import { Blocked } from './blocked.ts';
import { GitFiles, isConfig, isWorktreesCommondir, WORKTREE_COMMONDIR } from './git-files.ts';
import { contentAt, KnownContent } from './known-content.ts';
import * as places from './places.ts';
import { type WatchList, watchListFor } from './watch-list.ts';

/** Git commands that take files out of the working tree. */
const CLEARS_FILES = /\bgit\b[^\n;&|]{0,500}\s(stash|checkout|switch|merge|rebase|pull|reset|restore|clean|worktree)\b/;
/** Tools that only read a repository still try to refresh its index, and go on if they cannot. */
const OPTIONAL_IN_HISTORY = /\/index\.lock$/;

export interface GuardOptions {
  readonly home: string;
  readonly tracked: Tracked;
  /** Where any sandbox has something mounted. Moving one would hide its files from that sandbox's guard. */
  readonly mounted: () => readonly string[];
}

/** Decides each change that a command makes to a watched path, before it happens. */
export class WriteGuard {
  readonly blocked = new Blocked();
  /** What the command has changed in the workspace and its git folder, as latin1. */
  readonly touched = new Set<string>();
  readonly watchList: WatchList;
  readonly #plan: Confinement;
  readonly #access: Access;
  readonly #options: GuardOptions;
  readonly #locks: ReadonlyMap<string, Lock>;
  readonly #mayPlant: boolean;
  readonly #clearsFiles: boolean;
  readonly #gitFiles: GitFiles;
  readonly #known: KnownContent;

  constructor(access: Access, options: GuardOptions) {
    const { plan, locks, repositories } = access;
    this.#plan = plan;
    this.#access = access;
    this.#options = options;
    this.#locks = new Map(locks.map((lock) => [lock.path.toLowerCase(), lock]));
    this.#mayPlant = mayPlant(plan);
    this.#clearsFiles = plan.git !== 'read' && CLEARS_FILES.test(plan.commandText);
    this.#gitFiles = new GitFiles(plan, repositories);
    this.#known = new KnownContent(options.tracked, this.#clearsFiles && this.#mayPlant ? repositories[0] : undefined);
    this.watchList = watchListFor(access, options.home);
  }

  async decide(action: PathOperation, path: string, detail: Buffer): Promise<GuardAnswer> {
    if (action === 'move-folder') return this.#moveFolder(`${detail}`, path);
    const inner = this.#innerPart(path);
    if (inner === undefined) return this.#inHome(action, path);
    const isCreation = ['mkdir', 'create'].includes(action) || (action === 'symlink' && detail.length === 0);
    const isExclusive = action === 'write' && Number(`${detail}`) & constants.O_EXCL;
    if ((isCreation || isExclusive) && entryAt(path)) return failing('EEXIST');
    // From inside, a writable tree's own folder is a mount.
    if (action === 'remove' && this.#access.writable.includes(path) && isRemovable(path, this.#plan))
      return attempt(() => rmdirSync(path) ?? DONE) ?? ALLOW;
    const lock = this.#lockOn(path, inner);
    if (lock) return this.#onLocked(action, path, lock, detail);
    if (action === 'symlink' && this.#leadsToPlaces(path, inner)) return this.#refuse({ path, kind: 'settings' });
    const makesHead = basename(path).toUpperCase() === 'HEAD' && !['remove', 'take'].includes(action);
    const folder = dirname(path);
    if (!this.#mayPlant || !makesHead || places.isGitFolder(folder)) return ALLOW;
    const answer = await this.#gitFiles.beforeHead(folder);
    return typeof answer === 'string' ? this.#refuse({ path: answer, kind: 'git' }) : answer;
  }

  /** The end of the path that lies in a writable tree of the host's. */
  #innerPart(path: string): string | undefined {
    const root = this.#access.writable.find((folder) => isWithin(path, folder));
    if (root === undefined || isWithin(path, this.#access.cache)) return undefined;
    // A git folder may be a writable tree of its own, and its name counts.
    return path.slice((root.endsWith('/.git') ? dirname(root) : root).length);
  }

  #listedLockOn(path: string): Lock | undefined {
    const lower = path.toLowerCase();
    return this.#locks.get([...foldersBetween('/', lower), lower].findLast((part) => this.#locks.has(part)) ?? '');
  }

  #lockOn(path: string, inner: string): Lock | undefined {
    const listed = this.#listedLockOn(path);
    if (listed || !this.#mayPlant) return listed;
    // A name that is not UTF-8 cannot be looked up from here.
    if (path.includes('\uFFFD') && new RegExp(places.WATCHED_NAMES, 'i').test(inner)) return { path, kind: 'gate' };
    const settings = this.#plan.unseenCode ? places.settingsByName(path, inner) : undefined;
    const named = settings ?? places.gitFileByName(path);
    if (!named || isOpened(named.path, this.#plan)) return undefined;
    const { repositories } = this.#access;
    // The list has all that is protected at the top of a known repository, and in its git folder.
    const isListed = repositories.some(
      ({ top, commonFolder }) => top === named.top || commonFolder === dirname(named.path),
    );
    return isListed || named.top === this.#plan.workspace ? undefined : named;
  }

  #leadsToPlaces(path: string, inner: string): boolean {
    return (
      (this.#mayPlant && places.holdsPlaces(inner)) || this.#access.locks.some((lock) => isWithin(lock.path, path))
    );
  }

  async #onLocked(action: PathOperation, path: string, lock: Lock, detail: Buffer): Promise<GuardAnswer> {
    const exists = entryAt(path) !== undefined;
    const isListed = this.#listedLockOn(path) === lock;
    if (lock.kind === 'history' && path === join(lock.path, 'config.lock') && action !== 'symlink') return ALLOW;
    if (action === 'alias') return COPY_INSTEAD;
    if (action === 'remove' || action === 'take') {
      if (!exists) return failing('ENOENT');
      return isListed ? this.#remove(action, path, lock, `${detail}`) : ALLOW;
    }
    const replacesAll = action === 'replace' || (action === 'write' && Number(`${detail}`) & constants.O_TRUNC);
    // A build may write its copy of a secret anew.
    if (
      lock.kind === 'secret' &&
      replacesAll &&
      this.#isBuilt(path) &&
      (!exists || this.#removeSecret(path, lock) === DONE)
    )
      return ALLOW;
    if (!['settings', 'hooks', 'git'].includes(lock.kind))
      return OPTIONAL_IN_HISTORY.test(path) ? READ_ONLY : this.#refuse(lock);
    const isGitsFolder = lock.kind === 'git' && basename(path) === '.git';
    if (action === 'mkdir')
      return !isListed || isGitsFolder || this.#mayHoldFiles(path, lock) ? ALLOW : this.#refuse(lock);
    if (action === 'alter' && !isListed && (lock.kind === 'git' || entryAt(path)?.isDirectory())) return ALLOW;
    if (action === 'put') return this.#put(path, lock, detail, isListed);
    if (action === 'replace') return STAGE;
    if (action !== 'write' || Number(`${detail}`) & constants.O_APPEND) return this.#refuse(lock);
    if (isWorktreesCommondir(path)) return { ...STAGE, sibling: { name: 'commondir', content: WORKTREE_COMMONDIR } };
    const mayBeHarmless = lock.kind === 'git' ? !isListed : exists || this.#mayKnow(path, lock);
    return mayBeHarmless ? STAGE : this.#refuse(lock);
  }

  /** A checkout makes the folder before its files, each of which is then checked. */
  #mayHoldFiles(path: string, lock: Lock): boolean {
    return this.#clearsFiles && lock.top !== undefined && !/\.(json|toml|envrc)$/.test(path);
  }

  #mayKnow(path: string, lock: Lock): boolean {
    return lock.top !== undefined && this.#known.mayKnow(path, this.#originalOf(path, lock.top));
  }

  #originalOf(path: string, top: string): string {
    return join(this.#access.repositories[0]?.top ?? this.#plan.workspace, relative(top, path));
  }

  async #put(path: string, lock: Lock, content: Buffer, isListed: boolean): Promise<GuardAnswer> {
    if (contentAt(path)?.equals(content)) {
      this.blocked.withdraw(path);
      return DONE;
    }
    if (lock.kind !== 'git') {
      const isKnown =
        lock.top !== undefined && (await this.#known.has(path, this.#originalOf(path, lock.top), content));
      // The same file in another working tree may do for a new one, but not take the place of the user's own.
      return isKnown && !(isListed && entryAt(path) && !this.#clearsFiles) ? ALLOW : this.#refuse(lock);
    }
    const objections = isListed && !isConfig(path) ? [path] : await this.#gitFiles.objections(path, content, !isListed);
    if (objections.length === 0) return ALLOW;
    const setsHooks = objections.join() === 'core.hookspath' && isListed;
    return this.#refuse(setsHooks ? { path: join(dirname(path), 'hooks'), kind: 'hooks' } : lock);
  }

  #remove(action: 'remove' | 'take', path: string, lock: Lock, program: string): GuardAnswer {
    if (lock.kind === 'gate' || lock.kind === 'unsaved') return this.#refuse(lock);
    if (lock.kind === 'secret') return action === 'remove' ? this.#removeSecret(path, lock) : this.#refuse(lock);
    const isGit =
      basename(program) === 'git' &&
      !isWithinAny(program, [...this.#access.writable, this.#access.cache, ...TEMP_FOLDERS]);
    const isGitsToClear =
      isGit && this.#clearsFiles && (lock.top !== undefined || /\/worktrees\/[^/]+\/[^/]+$/.test(path));
    if (isGitsToClear || isRemovable(path, this.#plan)) {
      // Under another name it could be edited, but what comes back is checked.
      this.#known.remember(path);
      return ALLOW;
    }
    if (lock.kind !== 'hooks' || action === 'take' || !entryAt(path)?.isFile()) return this.#refuse(lock);
    // Tools that install hooks remove each one and write it again, mostly as it was.
    this.blocked.add(this.#toAllow(lock), path);
    return DONE;
  }

  /** The cover that hides a secret cannot be removed from inside. Removing the file from outside takes the cover too. */
  #removeSecret(path: string, lock: Lock): GuardAnswer {
    const { changes } = this.#plan;
    const isCleaned = changes.some(
      (one) => one.kind === 'discard' && one.loses === 'ignored' && isWithin(path, one.path),
    );
    const mayGo = path === lock.path && (isCleaned || this.#isBuilt(path) || isRemovable(path, this.#plan));
    return mayGo && realPath(path) === path && attempt(() => unlinkSync(path) ?? true) ? DONE : this.#refuse(lock);
  }

  #isBuilt(path: string): boolean {
    const { workspace } = this.#plan;
    return isWithin(path, workspace) && isRebuildable(relative(workspace, dirname(path)));
  }

  #moveFolder(from: string, to: string): GuardAnswer {
    if (this.#options.mounted().some((path) => isWithin(path, from) || isWithin(path, to))) return failing('EBUSY');
    const [fromInner, toInner] = [this.#innerPart(from), this.#innerPart(to)];
    if (fromInner === undefined || toInner === undefined) return ALLOW;
    const carried = this.#access.locks.find(({ path }) => isWithin(path, from) && entryAt(path));
    const left = this.#listedLockOn(from) ?? carried;
    const mayLeave =
      left &&
      !['gate', 'unsaved'].includes(left.kind) &&
      (left.kind === 'secret' ? this.#staysHidden(to) : isRemovable(from, this.#plan));
    if (left && !mayLeave) return this.#refuse(left);
    const entered = this.#lockOn(to, toInner);
    if (entered && this.#listedLockOn(to)) return this.#refuse(entered);
    const leavesDependencies = this.#plan.unseenCode && places.isDependency(fromInner) && !places.isDependency(toInner);
    const bringsSettings = () =>
      readdirSync(from, { recursive: true }).some((name) => places.isSettingsName(`/${name}`));
    return entered || this.#leadsToPlaces(to, toInner) || (leavesDependencies && bringsSettings())
      ? COPY_INSTEAD
      : ALLOW;
  }

  /** The next command's survey must find a secret again, wherever its folder has gone. */
  #staysHidden(folder: string): boolean {
    return (
      !this.#plan.unseenCode || (isWithin(folder, this.#plan.workspace) && isSurveyed(folder, this.#plan.workspace))
    );
  }

  /** The home folder is the command's own, and is dropped. That matters for a file that someone will look for. */
  #inHome(action: PathOperation, path: string): GuardAnswer {
    const { home } = this.#options;
    const isWrite = ['write', 'replace', 'symlink', 'create'].includes(action);
    if (!isWrite || !isWithin(path, home) || isWithinAny(path, [this.#access.cache, ...this.#access.readable]))
      return ALLOW;
    const name = relative(home, path);
    const isLookedFor = /^[^.]|^\.(local|cargo|deno|bun)\/bin\/|^\.(\w+rc|\w*profile|gitconfig)$/.test(name);
    if (isLookedFor && !name.startsWith('go/pkg/'))
      this.blocked.add({ path: dirname(path) === home ? path : dirname(path), kind: 'home' });
    return ALLOW;
  }

  #refuse(lock: Lock): GuardAnswer {
    this.blocked.add(this.#toAllow(lock));
    return READ_ONLY;
  }

  /** Hooks are allowed as a whole, as a tool that installs them writes to several places. */
  #toAllow(lock: Lock): Lock {
    const repository = this.#access.repositories.find(({ top }) => top === lock.top);
    return lock.kind === 'hooks' && repository ? { ...lock, path: join(repository.commonFolder, 'hooks') } : lock;
  }
}
