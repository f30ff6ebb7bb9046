import { join, type RepositoryState, relativeTo } from '@shellgate/analyzer';
import { committedText, readWorkTree } from '@shellgate/protocol/git';
import { textOf } from './git-files.ts';
import { changesDependencies, editedManifests } from './manifests.ts';

/** What git could and could not bring back. Nothing that the repository configures is run. */
export async function readRepository(root: string): Promise<RepositoryState | undefined> {
  const tree = await readWorkTree(root).catch(() => undefined);
  if (!tree) return undefined;
  const paths = (state: keyof typeof tree): string[] => tree[state].map((name) => join(root, name));
  const files = { root, modified: paths('modified'), untracked: paths('untracked'), tracked: paths('tracked') };
  const changedManifests: string[] = [];
  for (const path of editedManifests(files, textOf)) {
    const isCompared = path.endsWith('/package.json');
    if (!isCompared || changesDependencies(await committedText(root, relativeTo(path, root)), textOf(path)))
      changedManifests.push(path);
  }
  return { ...files, ignored: paths('ignored'), changedManifests };
}
