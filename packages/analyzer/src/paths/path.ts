import type { Context, Os } from '@shellgate/protocol';
import { startsUnknown } from '../words/word.ts';
import { canonicalOnWindows, onCurrentDrive } from './windows.ts';

// A path here uses forward slashes and starts at `/`, at a drive (`C:/`) or, when the home folder is not known, at `~`.

const DRIVE = /^[A-Za-z]:(\/|$)/;
/** The names under which macOS shows the same files again. */
const MACOS_MIRROR =
  /^(\/System\/Volumes\/Data|\/Volumes\/Macintosh HD)?(\/private(?=\/(tmp|var|etc)(\/|$)))?(?=\/|$)/i;
const UNTIDY = /\/\/|\/\.\.?(\/|$)|^..?\/$/;

/** A path as the platform writes it, in the form used here. */
export function canonical(path: string, os: Os): string {
  if (os === 'darwin' && /^\/[psv]/i.test(path)) return path.replace(MACOS_MIRROR, '') || '/';
  return os === 'win32' ? canonicalOnWindows(path) : path;
}

export function isAbsolute(path: string, { os, home }: Pick<Context, 'os' | 'home'>): boolean {
  const isWindowsRoot = os === 'win32' && (DRIVE.test(path) || path.startsWith('\\\\'));
  return path.startsWith('/') || isWindowsRoot || (home === '~' && isWithin(path, '~'));
}

/** The path below `cwd`, with `.` and `..` still in it. */
export function absolute(path: string, cwd: string, context: Pick<Context, 'os' | 'home'>): string {
  if (path === '.') return cwd;
  // Under WSL, Windows programs are given Windows paths.
  if (context.os === 'linux' && path[1] === ':' && /^[a-z]:[\\/]/i.test(path))
    return `/mnt/${path.charAt(0).toLowerCase()}${path.slice(2).replaceAll('\\', '/')}`;
  const written = canonical(context.os === 'win32' ? onCurrentDrive(path, cwd) : path, context.os);
  if (context.os === 'win32' && /^[A-Z]:$/.test(written)) return `${written}/`;
  return startsUnknown(written) || isAbsolute(written, context)
    ? written
    : join(cwd, written.startsWith('./') ? written.slice(2) : written);
}

export function normalize(path: string): string {
  if (!UNTIDY.test(path)) return path.length > 3 && path.endsWith('/') ? path.slice(0, -1) : path;
  const [root = '', ...rest] = path.split('/');
  const names: string[] = [];
  for (const name of rest) {
    if (name !== '..') {
      if (name !== '' && name !== '.') names.push(name);
    } else if (names.pop() === undefined && root === '~') {
      return normalize(`/home/user${path.slice(1)}`);
    }
  }
  return names.length === 0 && root !== '' && !DRIVE.test(root) ? root : `${root}/${names.join('/')}`;
}

export function join(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A root is its own parent. */
export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  if (slash < 0) return path;
  return path.slice(0, slash === 0 || (slash === 2 && DRIVE.test(path)) ? slash + 1 : slash);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  if (path.length <= folder.length) return path === folder;
  return (path[folder.length] === '/' || folder.endsWith('/')) && path.slice(0, folder.length) === folder;
}

export function relativeTo(path: string, folder: string): string {
  return path.slice(folder.endsWith('/') ? folder.length : folder.length + 1);
}

const MOST_LEVELS = 12;

/** A folder and those above it up to `top`, nearest first: where tools look for their files. */
export function foldersUpTo(start: string, top = start): string[] {
  const folders = [start];
  for (let folder = start; folder !== top && isWithin(folder, top) && folders.length < MOST_LEVELS; ) {
    folder = parentOf(folder);
    folders.push(folder);
  }
  return folders;
}
