import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { execaSync } from 'execa';

/** A temp repository with one commit and the uncommitted `drafts`, whose deletion needs a person, with git or without. */
export function draftWorkspace(drafts = { 'drafts/plan.md': 'Not committed\n' }) {
  const cwd = tempFolder({ 'README.md': 'Hello\n' });
  const git = (...words) =>
    execaSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@localhost', ...words], { cwd, reject: false });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Start');
  writeFiles(cwd, drafts);
  return cwd;
}
