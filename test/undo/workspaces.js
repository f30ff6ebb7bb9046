// Random workspaces, and all that an undo must give back of one.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import fc from 'fast-check';

const MIB = 1024 * 1024;
/** The service under test copies files up to this size. */
export const MAX_FILE_MIB = 2;

export const TOOL = 'node_modules/.bin/jest';
const SCRIPTS = {
  'wipe-data': 'find data -type f -exec truncate -s 0 {} +',
  'clean-all': 'rm -rf data notes.md docs odd*',
  format: 'find src -type f -name "*.js" -exec sed -i s/a/b/ {} +',
  scribble: 'find . -name node_modules -prune -o -name .git -prune -o -type f -exec sh -c \'echo x >> "$0"\' {} \\;',
  shuffle: 'mv src source; mkdir src; mv source src/inner; ln -s inner src/link',
  swap: 'mv docs was-docs; mv data docs',
  generate: 'mkdir -p gen/deep && echo 1 > gen/deep/a && head -c 1500000 /dev/zero > gen/large',
  'drop-inner': 'rm -rf libs',
  'shrink-large': 'echo small > large.bin; echo small > huge.bin; rm data/huge.bin',
  'patch-dependency': 'echo patched >> node_modules/pkg/index.js',
  'lock-down': 'chmod 600 src/*; chmod 700 docs',
};
export const SCRIPT_NAMES = Object.keys(SCRIPTS);

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_OPTIONAL_LOCKS: '0' };
  return execFileSync('git', args, { cwd, env, encoding: 'latin1', stdio: 'pipe' });
}

function repositoryOf(files) {
  const folder = tempFolder(files);
  git(folder, 'init', '-q', '-b', 'main', '--template=');
  writeFileSync(join(folder, '.git/config'), '[user]\nname = Test\nemail = test@example.com\n', { flag: 'a' });
  git(folder, 'add', '-A');
  git(folder, 'commit', '-qm', 'first');
  return folder;
}

/** Made once, and copied into each workspace. */
export function templates() {
  const project = repositoryOf({
    '.gitignore': 'data/\nnode_modules/\n*.local\nwt/\n',
    'src/a.js': 'a = 1\n',
    'src/b.js': 'a = 2\n',
    'src/deep/c.js': 'a = 3\n',
    'docs/guide.md': 'guide\n',
    // The gate does not read installed tools.
    [TOOL]: '#!/bin/sh\nexec sh "node_modules/scripts/$1"\n',
    ...Object.fromEntries(Object.entries(SCRIPTS).map(([name, script]) => [`node_modules/scripts/${name}`, script])),
  });
  chmodSync(join(project, TOOL), 0o755);
  // The other branch tracks a file that this one ignores.
  git(project, 'switch', '-qc', 'old');
  writeFiles(project, { 'config.local': 'old\n', 'src/b.js': 'old\n' });
  git(project, 'add', '-f', 'config.local', 'src');
  git(project, 'commit', '-qm', 'old');
  execFileSync('tar', ['cf', '.git/archive.tar', 'config.local', 'src'], { cwd: project });
  git(project, 'switch', '-q', 'main');
  cpSync(join(project, '.git/archive.tar'), join(project, 'archive.tar'));
  git(project, 'add', 'archive.tar');
  git(project, 'commit', '-qm', 'second');
  git(project, 'branch', 'merged', 'HEAD~');
  return { project, inner: repositoryOf({ 'lib.js': 'inner\n' }) };
}

const noise = (bytes, seed) => Buffer.alloc(bytes, createHash('sha256').update(seed).digest());
const raw = (folder, name) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, 'latin1')]);

/** Applied in this order. */
const FEATURES = {
  stashed(folder) {
    writeFiles(folder, { 'docs/guide.md': 'stashed\n' });
    git(folder, 'stash', '-q');
  },
  staged(folder) {
    writeFiles(folder, { 'src/staged.js': 'staged\n' });
    git(folder, 'add', 'src/staged.js');
  },
  packed: (folder) => git(folder, 'pack-refs', '--all'),
  modified: (folder) => writeFiles(folder, { 'src/a.js': 'a = "not committed"\n' }),
  untracked: (folder) => writeFiles(folder, { 'notes.md': 'notes\n', 'src/new.js': 'a = "new"\n' }),
  ignored: (folder) =>
    writeFiles(folder, {
      'config.local': 'mine\n',
      'data/app.db': 'rows',
      'data/app.db-wal': 'more',
      'data/out/b.csv': '1,2',
    }),
  large: (folder) => writeFiles(folder, { 'large.bin': noise(1.5 * MIB, 'large') }),
  huge: (folder) =>
    writeFiles(folder, { 'huge.bin': noise(2.5 * MIB, 'huge'), 'data/huge.bin': noise(2.5 * MIB, 'data') }),
  nested(folder, { inner }) {
    cpSync(inner, join(folder, 'libs/inner'), { recursive: true });
    writeFiles(folder, { 'libs/inner/wip.js': 'wip\n' });
  },
  symlinks(folder) {
    symlinkSync('src/a.js', join(folder, 'shortcut'));
    symlinkSync('nowhere', join(folder, 'docs/dangling'));
  },
  hardLinks(folder, { outside }) {
    mkdirSync(join(folder, 'node_modules/pkg'), { recursive: true });
    linkSync(join(outside, 'store.js'), join(folder, 'node_modules/pkg/index.js'));
    linkSync(join(folder, 'src/b.js'), join(folder, 'twin.js'));
  },
  oddNames(folder) {
    for (const name of ['odd name', 'odd\nline', 'odd-\xff\xfe', 'odd*?[', 'docs/-rf', 'docs/caf\xe9'])
      writeFileSync(raw(folder, name), name);
    mkdirSync(raw(folder, 'odd-\xe9-folder'));
    writeFileSync(raw(folder, 'odd-\xe9-folder/inside'), 'inside');
  },
  modes(folder) {
    mkdirSync(join(folder, 'empty'), 0o750);
    chmodSync(join(folder, 'src/deep/c.js'), 0o755);
  },
};

export const anyFeatures = fc.record(Object.fromEntries(Object.keys(FEATURES).map((name) => [name, fc.boolean()])));

export function build(folder, features, parts) {
  execFileSync('find', [folder, '-mindepth', '1', '-delete']);
  cpSync(parts.project, folder, { recursive: true });
  for (const [name, apply] of Object.entries(FEATURES)) if (features[name]) apply(folder, parts);
}

/** Every name, mode and byte but dependencies and git's own files, and what git says of each repository. */
export function stateOf(folder, path = Buffer.from(folder), state = {}) {
  const entry = lstatSync(path);
  const name = path.toString('latin1').slice(folder.length);
  if (entry.isSymbolicLink()) state[name] = `-> ${readlinkSync(path)}`;
  else if (entry.isFile()) state[name] = `${entry.mode} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`;
  else {
    state[name] = `${entry.mode}`;
    for (const child of readdirSync(path, 'latin1')) {
      if (child === '.git') state[`${name}/.git`] = gitStateOf(path.toString());
      else if (child !== 'node_modules') stateOf(folder, Buffer.concat([path, raw('', child)]), state);
    }
  }
  return state;
}

function gitStateOf(folder) {
  return [
    ['status', '--porcelain=2', '--branch', '-uall'],
    ['log', '--all', '--raw', '--format=%H %D'],
    ['stash', 'list', '--format=%H %gs'],
  ].map((args) => git(folder, '--git-dir=.git', ...args));
}
