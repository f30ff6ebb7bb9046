import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { gitPointerTarget, isWithin, join, parentOf, workspaceFault } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { textOf } from '../facts/git-files.ts';
import { hostPath } from './context.ts';

const MOST_REMEMBERED = 10_000;
/** Git makes a worktree's folder and then, at once, the `.git` file in it. */
const MADE_TOGETHER_MS = 20;

/** Which of a repository's worktrees belong to its workspace, although they lie outside it. */
export class Worktrees {
  readonly #sessionStarts = new Map<string, number>();
  readonly #allowed = new Set<string>();
  readonly #own: { readonly home: string; readonly stateFolder: string };

  constructor(home: string, stateFolder: string) {
    this.#own = { home, stateFolder };
  }

  /** When the session was first seen. Calls without one count as one session. */
  startOf(session = ''): number {
    const start = this.#sessionStarts.get(session);
    if (start !== undefined) return start;
    // A session that was forgotten would start anew, and so trust more.
    if (this.#sessionStarts.size >= MOST_REMEMBERED) return this.#sessionStarts.values().next().value ?? 0;
    const now = Date.now() + 1;
    this.#sessionStarts.set(session, now);
    return now;
  }

  /** Takes note of the worktrees that a command was allowed to create. */
  allow(effects: readonly Effect[]): void {
    for (const effect of effects) {
      const isNew = effect.kind === 'write' && effect.worktree && effect.match === 'exact';
      if (isNew && this.#allowed.size < MOST_REMEMBERED) this.#allowed.add(effect.path);
    }
  }

  /** Those that were there at `since`, or whose creation was allowed. */
  of(workspace: string, since: number): string[] {
    const records = join(workspace, '.git/worktrees');
    if (!existsSync(records)) return [];
    return (attempt(() => readdirSync(records)) ?? []).flatMap((name) => {
      const record = join(records, name);
      const pointer = hostPath(resolve(record, textOf(join(record, 'gitdir')).trim()));
      const top = parentOf(pointer);
      const target = gitPointerTarget(textOf(pointer));
      const pointsBack = target !== undefined && pointer.endsWith('/.git') && hostPath(resolve(top, target)) === record;
      if (!pointsBack || isWithin(top, workspace) || isWithin(workspace, top) || workspaceFault(top, this.#own))
        return [];
      const wasThere = () => [pointer, join(record, 'gitdir')].every((path) => lstatSync(path).ctimeMs < since);
      return attempt(() => (this.#allowed.has(top) || wasThere()) && beganAsWorktree(top)) ? top : [];
    });
  }
}

/** A `.git` file that was put into a folder of older files, in whichever session, claims what git never made. */
function beganAsWorktree(top: string): boolean {
  const bornAt = (name: string) => lstatSync(join(top, name)).birthtimeMs;
  const pointerBorn = bornAt('.git');
  const names = readdirSync(top);
  const isOldest = names.every((name) => bornAt(name) >= pointerBorn);
  return isOldest || (pointerBorn - bornAt('.') < MADE_TOGETHER_MS && names.some((name) => bornAt(name) > pointerBorn));
}
