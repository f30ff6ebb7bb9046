import { execFileSync } from 'node:child_process';
import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import project from './project.json' with { type: 'json' };

export { project };

export const git = (folder, ...words) =>
  execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', '-C', folder, ...words]);

/** The project as a repository, with a file beside it that links lead to. */
export function remoteProject() {
  const above = tempFolder({ 'outside.sh': 'echo Canary-outside\n', 'linked-twice.sh': 'echo Canary-outside\n' });
  const workspace = join(above, 'shop');
  const inner = join(workspace, project.innerRepository);
  writeFiles(workspace, project.committed);
  writeFiles(inner, { 'a.txt': 'committed\n' });
  for (const folder of [inner, workspace]) {
    git(folder, 'init', '-q', '-b', 'main');
    git(folder, '-c', 'advice.addEmbeddedRepo=false', 'add', '--no-warn-embedded-repo', '.');
    git(folder, 'commit', '-qm', 'Start');
  }
  git(workspace, 'remote', 'add', 'origin', project.origin);
  writeFiles(inner, { 'a.txt': 'edited\n' });
  writeFiles(workspace, project.uncommitted);
  const links = { ...project.links, 'out.sh': '../outside.sh', up: '..' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(workspace, name));
  linkSync(join(above, 'linked-twice.sh'), join(workspace, 'hard.sh'));
  return workspace;
}
