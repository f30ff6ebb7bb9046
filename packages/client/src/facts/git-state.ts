import { posix } from 'node:path';
import type { GitState } from '@shellgate/protocol';
import { committedText, readWorkTree } from '@shellgate/protocol/git';
import { LIMITS, PATHS } from './rules.ts';
import type { Sharing } from './sharing.ts';
import type { Workspace } from './workspace.ts';

const MOST_COMPARED = 4;

/** Nothing unless it can be told whole: a repository above the workspace has files outside it. */
export async function gitStateOf(
  workspace: Workspace,
  sharing: Sharing,
  files: ReadonlyMap<string, string>,
): Promise<GitState | undefined> {
  const tree = workspace.find('.git') && (await readWorkTree(workspace.root).catch(() => undefined));
  if (!tree) return undefined;
  const { modified, untracked, ignored } = tree;
  const isReportable = (name: string): boolean => !PATHS.unreportable.test(name);
  if (![modified, untracked, ignored].every((names) => names.length <= LIMITS.paths && names.every(isReportable)))
    return undefined;

  const committed: Record<string, string> = {};
  const manifests = modified.filter((name) => files.has(name) && PATHS.manifest.test(name));
  for (const name of manifests.slice(0, MOST_COMPARED)) {
    const text = sharing.textOf(name, '', await committedText(workspace.root, name));
    if (text && Buffer.byteLength(text) <= LIMITS.fileBytes) committed[name] = text;
  }
  return { modified, untracked, ignored, tracked: telling(tree.tracked.filter(isReportable), workspace), committed };
}

/** Of the committed files, the gate needs those that were described, and one from each described folder. */
function telling(tracked: readonly string[], { entries }: Workspace): string[] {
  const shown = new Set<string>();
  return tracked.filter((name) => {
    const before = shown.size;
    for (let path = name; path !== '.'; path = posix.dirname(path)) if (entries.has(path)) shown.add(path);
    return shown.size > before;
  });
}
