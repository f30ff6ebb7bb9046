import type { FileChange } from '@shellgate/protocol';
import { entryAt } from '@shellgate/protocol/plain';
import type { EvaluateOptions } from '../evaluation/port.ts';
import { fingerprintOf, type SessionState } from '../facts/session-files.ts';
import type { Resources } from '../resources.ts';

/** Takes absolute paths. */
export type NoteChanges = (changes: readonly FileChange[]) => void;

const MOST_SESSIONS = 1000;
const MOST_FILES = 5000;
/** The kernel dates files by a clock that lags by up to a tick. */
const TICK_MS = 10;

/** What a verdict may know of a session. Only a contained command finds the session's temp files and processes. */
export function sessionState(
  { ownership, openedRunner }: Resources,
  sessionKey: string | undefined,
  { containment }: EvaluateOptions,
): SessionState | undefined {
  if (sessionKey === undefined || containment !== 'contained') return undefined;
  const shell = openedRunner?.sessions.get(sessionKey);
  let running: SessionState['running'];
  return {
    made: ownership.madeBy(sessionKey),
    tempFolder: shell?.tempFolder,
    // Few commands need it, and it takes a walk through /proc.
    get running() {
      running ??= shell && { ports: shell.ports?.() ?? [], processes: shell.processes?.() ?? [] };
      return running;
    },
  };
}

/** The files that each session made. Forgetting one only costs a question, so they are kept in memory. */
export class Ownership {
  readonly #sessions = new Map<string, Map<string, string>>();

  madeBy(sessionKey: string): ReadonlyMap<string, string> | undefined {
    return this.#sessions.get(sessionKey);
  }

  /** Call it before a session changes files, and what it returns afterwards, with the paths that changed. */
  watch(sessionKey: string): NoteChanges {
    const made = this.#sessions.get(sessionKey) ?? new Map<string, string>();
    for (const [path, fingerprint] of made) {
      const stats = entryAt(path);
      if (!stats || fingerprintOf(stats) !== fingerprint) made.delete(path);
    }
    const startedAt = Date.now() - TICK_MS;
    return (changes) => {
      for (const { path, change } of changes) {
        const stats = entryAt(path);
        // A file that was moved or linked in is older than the run.
        const isNew =
          change === 'added' && stats !== undefined && stats.birthtimeMs >= startedAt && made.size < MOST_FILES;
        const isReplaced = change === 'modified' && made.has(path) && stats !== undefined;
        const isOwn =
          isNew || (isReplaced && (made.get(path)?.startsWith(`${stats.ino} `) || stats.birthtimeMs >= startedAt));
        if (isOwn && stats?.nlink === 1) made.set(path, fingerprintOf(stats));
        else made.delete(path);
      }
      this.#keep(sessionKey, made);
    };
  }

  #keep(sessionKey: string, made: Map<string, string>): void {
    this.#sessions.delete(sessionKey);
    if (made.size > 0) this.#sessions.set(sessionKey, made);
    if (this.#sessions.size > MOST_SESSIONS) this.#sessions.delete(this.#sessions.keys().next().value ?? '');
  }
}
