// Reads a repository for the gate and for a client alike. Nothing that the repository configures is run.
import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';

export type Git = (...args: string[]) => Promise<string[]>;

/** Names are relative to the repository. */
export type WorkTree = Record<'modified' | 'untracked' | 'ignored' | 'tracked', string[]>;

const SUBMODULE_MODE = '160000';

/** What git could and could not bring back. */
export async function readWorkTree(root: string): Promise<WorkTree> {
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
    status.filter((line) => test(line.slice(0, 2))).map((line) => line.slice(3));
  const inIndex = (test: (line: string) => boolean): string[] =>
    index.filter(test).map((line) => line.slice(line.indexOf('\t') + 1));
  const submodules = inIndex((line) => line.startsWith(SUBMODULE_MODE, 2)).map((folder) => `${folder}/`);
  return {
    // A deleted file holds nothing more to lose. Git hides edits to a file that is marked "assume unchanged".
    modified: [...withCode((code) => !/\?\?|!!| D|D /.test(code)), ...inIndex((line) => /^[a-z]/.test(line))],
    untracked: withCode((code) => code === '??'),
    ignored: [...withCode((code) => code === '!!'), ...submodules],
    tracked: inIndex(() => true),
  };
}

/** What a file held in the last commit, or nothing. */
export async function committedText(root: string, name: string): Promise<string> {
  const [text = ''] = await gitIn(root, [])('cat-file', 'blob', `HEAD:${name}`).catch(() => []);
  return text;
}

/** Runs git so that it starts nothing which the repository configures. */
export async function safeGit(root: string): Promise<Git> {
  return gitIn(root, await filtersSwitchedOff(root));
}

export function gitIn(root: string, settings: readonly (readonly [string, string])[], variables = {}): Git {
  const all = [['core.fsmonitor', 'false'], ['core.hooksPath', devNull], ['protocol.allow', 'never'], ...settings];
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    ...variables,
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
