import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Two plain runs write these differently too: they hold times, durations, process ids or commit ids. */
const CONTENT_VARIES =
  /\.(log|pid|tsbuildinfo)$|\/(surefire-reports|maven-archiver|\.fingerprint|Testing)\/|\/CMakeFiles\/|\.rustc_info\.json$|\.ninja_log$/;
const NAMES_VARY = /\/incremental$/;

/** Every path below these folders, with its type, mode and text. A git folder stands for what git says of it. */
export function snapshot(folders) {
  const found = new Map();
  function visit(path) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || NAMES_VARY.test(path)) return;
    if (stats.isSymbolicLink()) found.set(path, `link to ${readlinkSync(path)}`);
    else if (!stats.isDirectory()) found.set(path, `${stats.mode.toString(8)} ${contentOf(path, stats)}`);
    else if (path.endsWith('.git')) found.set(path, gitState(path));
    else {
      found.set(path, stats.mode.toString(8));
      for (const name of readdirSync(path)) visit(join(path, name));
    }
  }
  folders.forEach(visit);
  return found;
}

export function differingPaths(a, b) {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path));
}

/** Compilers and archivers put times into what they make, so only text is compared byte for byte. */
function contentOf(path, stats) {
  if (!stats.isFile() || CONTENT_VARIES.test(path) || stats.size > 2 ** 20) return '';
  const bytes = readFileSync(path);
  return bytes.includes(0) ? 'binary' : createHash('sha1').update(bytes).digest('hex');
}

function gitState(folder) {
  const script = `exec 2>&1; git config --local --list; git symbolic-ref -q HEAD; git ls-files --stage | cut -f2
    git for-each-ref --format='%(refname) %(tree)' | grep -v refs/stash; git log --format=%s --branches | sort
    git rev-list -g --count refs/stash --; ls hooks worktrees; true`;
  return execFileSync('sh', ['-c', script], {
    cwd: folder,
    env: { PATH: '/usr/bin:/bin', GIT_DIR: folder },
    encoding: 'utf8',
  });
}
