import { ANY, STAR } from '../words/word.ts';

// Windows has many spellings for one file. A share is written `\\server/share`, so that its root is one name.

const DRIVE_MOUNT = /^(?:\/mnt|\/cygdrive)?\/([a-z])(?:\/|$)/i;
const OWN_DRIVE_SHARE = /^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?:\/|$)/i;
const NAMESPACE = /^\/[/?][?.]\//;
const RAW_VOLUME = /^(physicaldrive\d*|[a-z]:$|harddisk|globalroot)/i;
const SHORT_NAME = /(?<=^|\/)(?<!\/users\/)([^/~.]{1,6})~(\d)(\.[^/.]{1,3})?(?=\/|$)/gi;
const PROGRAM_FOLDERS = ['Program Files', 'Program Files (x86)', 'ProgramData'];
const DOT_NAMES = `.ssh .gnupg .aws .azure .kube .docker .config .env .envrc .npmrc .netrc .pypirc .pgpass .git
  .git-credentials .gitconfig .github .githooks .husky .bashrc .profile .vscode .claude .codex .cursor .gemini
  .shellgate`.split(/\s+/);

export function canonicalOnWindows(path: string): string {
  if (/^(nul|con):?$/i.test(path)) return '/dev/null';
  const rooted = withPlainRoot(path.replaceAll('\\', '/'));
  const plain = rooted.replace(/(:\$i30)?::?\$(data|index_allocation)(?=\/|$)/gi, '');
  // Spaces and dots at the end of a name are dropped.
  const trimmed = plain.replace(/(?<! ) +(?=\/|$)/g, '').replace(/(?<=[^/.: ])[. ]+(?=\/|$)/g, '');
  return trimmed.includes('~') ? trimmed.replace(SHORT_NAME, longName) : trimmed;
}

/** `\name` starts at the current drive's root, and `C:name` at that drive's own current folder. */
export function onCurrentDrive(path: string, cwd: string): string {
  const drive = /^[A-Z]:/.exec(cwd)?.[0];
  if (/^\\(?![\\/?])/.test(path)) return (drive ?? 'C:') + path;
  if (!/^[a-z]:[^\\/]/i.test(path)) return path;
  return path.slice(0, 2).toUpperCase() === drive ? path.slice(2) : `${path.slice(0, 2)}/${ANY}/${path.slice(2)}`;
}

function withPlainRoot(path: string): string {
  let rest = path;
  if (NAMESPACE.test(path)) {
    rest = path.slice(4).replace(/^unc\//i, '//');
    if (RAW_VOLUME.test(rest)) return `/dev/disk/${rest}`;
    if (!/^([a-z]:|\/)/i.test(rest)) return `\\\\./${rest}`;
  }
  rest = rest.replace(OWN_DRIVE_SHARE, '$1:/').replace(DRIVE_MOUNT, '$1:/');
  if (/^\/\/[^/]/.test(rest)) return `\\\\${rest.slice(2)}`;
  return /^[a-z]:(\/|$)/.test(rest) ? rest.charAt(0).toUpperCase() + rest.slice(1) : rest;
}

/** An 8.3 name keeps the first six letters, less a leading dot, and three of the extension. */
function longName(short: string, stem: string, number: string, extension = ''): string {
  const start = stem.toLowerCase();
  if (start === 'progra') return PROGRAM_FOLDERS[Number(number) - 1] ?? ANY;
  const dotted = DOT_NAMES.find((name) => name.slice(1, 7) === start);
  const ending = extension && extension + STAR;
  if (dotted) return dotted + ending;
  return stem.length === 6 ? stem + STAR + ending : short;
}
