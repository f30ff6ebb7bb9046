import { findRepository, type GitFolders } from '../../git/repository.ts';
import type { RunnerHost } from '../../host.ts';
import { isWithin } from '../../paths.ts';
import { Snapshot } from '../git/refs.ts';
import { leadsTo, namesRebuildable } from '../reach.ts';
import { limitsFor } from '../store/limits.ts';
import type { CheckpointStore } from '../store/store.ts';
import type { KnownPath } from './known-path.ts';
import { type SaveOptions, saveFiles } from './saver.ts';
import { type Narrowing, WorkspaceScanner } from './scanner.ts';

/** A command that names a huge folder of build output must not wait for its copy. */
const MAX_REBUILDABLE_ENTRIES = 20_000;
const TRIES_FOR_A_BUSY_DATABASE = 3;

export interface SnapshotOptions extends SaveOptions {
  readonly outerGit: GitFolders | undefined;
  /** Paths that an earlier snapshot had, which stay in view even if they now look like build output. */
  readonly keepsInView?: (path: string) => boolean;
  readonly only?: Narrowing;
  /** No command follows, so no file is at risk. */
  readonly isAfterwards?: boolean;
}

export interface Taken {
  readonly snapshot: Snapshot;
  /** What the command could destroy for good. */
  readonly unsaved: readonly KnownPath[];
  readonly rebuildable: readonly KnownPath[];
}

/** Takes snapshots of one workspace. Call it only in the store's turn. */
export class Snapshots {
  readonly #host: RunnerHost;
  readonly #workspace: string;
  readonly #store: CheckpointStore;
  #scanning: { readonly scanner: WorkspaceScanner; readonly generation: string } | undefined;

  constructor(host: RunnerHost, workspace: string, store: CheckpointStore) {
    this.#host = host;
    this.#workspace = workspace;
    this.#store = store;
  }

  /** The repository, if the workspace is a linked worktree or a folder within one. */
  outerGit(): GitFolders | undefined {
    const repository = findRepository(this.#workspace, this.#host.home);
    return repository && !isWithin(repository.commonFolder, this.#workspace) ? repository : undefined;
  }

  async take(taking: SnapshotOptions, triesLeft = TRIES_FOR_A_BUSY_DATABASE): Promise<Taken> {
    const { reach, outerGit, keepsInView, only, isAfterwards } = taking;
    const { settings, stateFolder, tracked, home } = this.#host;
    const [store, scanner] = [this.#store, this.#scanner()];
    const repository = reach.narrow ? undefined : findRepository(this.#workspace, home);
    const index = repository && (await tracked.index(repository));
    let room = MAX_REBUILDABLE_ENTRIES;
    const { pending, unreadable, rebuildable, bytes } = await scanner.scan({
      takesIn: ({ path, key }, isFolder) =>
        (isFolder ? index?.folders : index?.files)?.has(path) ||
        keepsInView?.(key) ||
        (namesRebuildable(reach, path, isFolder) && room-- > 0),
      only: reach.narrow ? (path) => leadsTo(reach, path) : only,
      outerGit: outerGit?.commonFolder,
    });
    const clean = async () => {
      const edited = repository && (await tracked.edited(repository));
      return (path: string) => index?.files.has(path) === true && edited?.has(path) === false;
    };
    const { unsaved, isTorn } =
      pending.length === 0
        ? { unsaved: [], isTorn: false }
        : await saveFiles(
            store,
            { wanted: pending, bytes, all: () => scanner.root.files(), clean },
            limitsFor(this.#workspace, stateFolder, settings.checkpoints),
            isAfterwards ? { ...taking, reach: { named: [] } } : taking,
          );
    if (isTorn && triesLeft > 1) return this.take(taking, triesLeft - 1);
    const hash = await scanner.commit(store.objects);
    if (hash !== store.latest) store.setLatest(hash);
    // Git can be trusted with what it has itself.
    const isGits = reach.git && !reach.roams && unsaved.length > 0 ? await clean() : () => false;
    return {
      snapshot: new Snapshot(store, hash),
      rebuildable,
      unsaved: [...unsaved.filter(({ path }) => !isGits(path)), ...unreadable],
    };
  }

  close(): void {
    this.#scanning?.scanner.close();
  }

  #scanner(): WorkspaceScanner {
    const { generation, objects, latest } = this.#store;
    if (this.#scanning?.generation !== generation) {
      this.close();
      this.#scanning = { scanner: new WorkspaceScanner(this.#workspace, objects, latest), generation };
    }
    return this.#scanning.scanner;
  }
}
