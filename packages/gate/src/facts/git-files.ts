import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { gitPointerTarget, join, parentOf } from '@shellgate/analyzer';
import type { Context } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';

/** Settings that make git run other code, or that may bring in such settings. */
const RUNS_CODE = /^[^\S\r\n]*(hookspath|fsmonitor\s*=\s*(?!true|false))|^[^\S\r\n]*\[(include|hook\b)/im;

/** The top folder of the repository that holds the path. */
export function findRepository(path: string): string | undefined {
  for (let folder = path; ; folder = parentOf(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === parentOf(folder)) return undefined;
  }
}

/** Read from git's files, because this is asked for every commit and must be quick. */
export function hasHook(directory: string, name: string, { home }: Context): boolean {
  const root = findRepository(directory);
  if (root === undefined) return false;
  const own = resolve(root, gitPointerTarget(textOf(join(root, '.git'))) ?? '.git');
  const common = resolve(own, textOf(join(own, 'commondir')).trim());
  if (existsSync(join(common, `hooks/${name}`))) return true;
  const settings = textOf(join(common, 'config'));
  const hooksPath = /^[^\S\r\n]*hookspath\s*=\s*"?([^"\n]*)/im
    .exec(`${settings}\n${textOf(join(home, '.gitconfig'))}`)?.[1]
    ?.trim();
  if (hooksPath === undefined || hooksPath.startsWith('~')) return hooksPath !== undefined || RUNS_CODE.test(settings);
  return existsSync(resolve(root, hooksPath, name));
}

/** Only a plain file is opened: reading a pipe would block. */
export function textOf(path: string): string {
  return attempt(() => statSync(path).isFile() && readFileSync(path, 'utf8')) || '';
}
