import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { isDeepStrictEqual, promisify } from 'node:util';
import type { Repository } from '@shellgate/analyzer';
import { baseName, join, relativeTo } from '@shellgate/analyzer/paths/path';
import { isManifest, isRebuildable } from '@shellgate/analyzer/paths/places';
import { attempt } from '@shellgate/protocol/attempt';
import { textOf } from './git-files.ts';
import { withIncludes } from './manifests.ts';

export type Git = (...args: string[]) => Promise<string[]>;

const DEPENDENCY_FIELDS = /dependencies$|^(overrides|resolutions|pnpm)$/i;
const SUBMODULE_MODE = '160000';

/** What git could and could not bring back. Nothing that the repository configures is run. */
export async function readRepository(root: string): Promise<Repository | undefined> {
  try {
    const git = await safeGit(root);
    const [status, index] = await Promise.all([
      // Looking into a submodule would obey that repository's own settings.
      git(
        'status',
        '--porcelain',
        '-z',
        '--no-renames',
        '--untracked-files=all',
        '--ignored=matching',
        '--ignore-submodules=dirty',
      ),
      git('ls-files', '-z', '--stage', '-v'),
    ]);
    const withCode = (test: (code: string) => boolean): string[] =>
      status.filter((line) => test(line.slice(0, 2))).map((line) => join(root, line.slice(3)));
    const inIndex = (test: (line: string) => boolean): string[] =>
      index.filter(test).map((line) => join(root, line.slice(line.indexOf('\t') + 1)));
    const untracked = withCode((code) => code === '??');
    // A deleted file holds nothing more to lose. Git hides edits to a file that is marked "assume unchanged".
    const modified = [...withCode((code) => !/\?\?|!!| D|D /.test(code)), ...inIndex((line) => /^[a-z]/.test(line))];
    const submodules = inIndex((line) => line.startsWith(SUBMODULE_MODE, 2)).map((folder) => `${folder}/`);
    const tracked = inIndex(() => true);
    return {
      root,
      modified,
      untracked,
      ignored: [...withCode((code) => code === '!!'), ...submodules],
      tracked,
      changedManifests: await changedManifests({ root, tracked, modified, untracked }),
    };
  } catch {
    return undefined;
  }
}

/** Runs git so that it starts nothing which the repository configures. */
export async function safeGit(root: string): Promise<Git> {
  return gitIn(root, await filtersSwitchedOff(root));
}

function gitIn(root: string, settings: readonly (readonly [string, string])[]): Git {
  const all = [['core.fsmonitor', 'false'], ['core.hooksPath', devNull], ['protocol.allow', 'never'], ...settings];
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    GIT_OPTIONAL_LOCKS: '0',
    // An empty list allows no transport, whatever the repository says, so a partial clone cannot start a fetch.
    GIT_ALLOW_PROTOCOL: '',
    GIT_CONFIG_COUNT: String(all.length),
    ...Object.fromEntries(
      all.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };
  return async (...args) => {
    const { stdout } = await promisify(execFile)('git', ['-C', root, `--work-tree=${root}`, ...args], {
      env,
      timeout: 5000,
      maxBuffer: 256 << 20,
    });
    return stdout.split('\0').filter((line) => line !== '');
  };
}

async function filtersSwitchedOff(root: string): Promise<[string, string][]> {
  const names = await gitIn(root, [])('config', '--list', '--name-only', '-z');
  // A name that is not valid text could not be overridden.
  if (names.some((name) => name.includes('\uFFFD'))) throw new Error('unreadable git setting');
  return names
    .filter((name) => name.startsWith('filter.'))
    .map((name) => [name, name.endsWith('.required') ? 'false' : '']);
}

export async function committedText(root: string, path: string): Promise<string> {
  const [text = ''] = await gitIn(root, [])('cat-file', 'blob', `HEAD:${relativeTo(path, root)}`).catch(() => []);
  return text;
}

async function changedManifests({
  root,
  tracked,
  modified,
  untracked,
}: Pick<Repository, 'root' | 'tracked' | 'modified' | 'untracked'>): Promise<string[]> {
  // An install writes its own lock file, so one that was never committed says nothing.
  const candidates = [...modified, ...untracked.filter((path) => !/lock/.test(baseName(path)))];
  const isList = (path: string): boolean => /\.(txt|in)$/.test(path);
  const included = candidates.some(isList) ? withIncludes(tracked.filter(isList).filter(isManifest), textOf) : [];
  const changed: string[] = [];
  for (const path of candidates
    .filter((each) => (isManifest(each) || included.includes(each)) && !isRebuildable(relativeTo(each, root)))
    .slice(0, 32)) {
    if (baseName(path) === 'package.json') {
      const committed = (await committedText(root, path)) || '{}';
      if (isDeepStrictEqual(dependenciesIn(committed), dependenciesIn(textOf(path)))) continue;
    }
    changed.push(path);
  }
  return changed;
}

function dependenciesIn(manifest: string): unknown {
  return attempt(() =>
    Object.fromEntries(Object.entries(JSON.parse(manifest)).filter(([field]) => DEPENDENCY_FIELDS.test(field))),
  );
}
