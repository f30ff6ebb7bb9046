import { resolve } from 'node:path';

// How tools word the failures that a sandbox causes.

const MAX_EXAMINED_LENGTH = 16 * 1024;
const MAX_LINE_LENGTH = 1000;

export const NO_NETWORK =
  /ENETUNREACH|EAI_AGAIN|\bENOTFOUND|network is unreachable|(could not|couldn't|unable to|cannot) resolve (host|address)|(temporary )?failure in name resolution|name or service not known|UnknownHost|no such host|dns error|fetch failed/i;
export const NO_LISTENER = /ECONNREFUSED|connection refused|(couldn't|could not|failed to) connect/i;
export const NO_WRITE =
  process.platform === 'darwin'
    ? /operation not permitted|EPERM/i
    : /read-only file ?system|EROFS|resource busy|EBUSY/i;
export const NO_FILE =
  /no such file|ENOENT|not found|does not exist|(cannot|can't|could not) (find|open|access)|nonexistent/i;
export const LOOKS_FAILED = /error|\bfail(ed|ure)?\b|exception|traceback|fatal|refused|read-only|not set|missing/i;
export const NO_LOGIN = /\bE40[13]\b|\b401\b|ENEEDAUTH/;
export const NO_VARIABLE =
  /\.env\b|environment variable|env var|\b[A-Z]+_[A-Z_]+\b.{0,30}(not set|missing|required|undefined)/;
/** Git goes on, and exits with 0, when it cannot update a file of the working tree. */
export const HALF_DONE = /^(warning|error): (unable to (unlink|rmdir|create file)|could not lock config file) /;

export function linesOf(text: string): string[] {
  return text
    .slice(-MAX_EXAMINED_LENGTH)
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE_LENGTH));
}

/** Quoted names, and bare words that hold a slash or stand between colons. */
export function pathsIn(line: string, cwd: string): string[] {
  const found = line.matchAll(
    /(?<!\w)['"‘`]([^'"’`]+)['"’`]|(?<![^\s(=])([^\s:'"‘`,()]*\/[^\s:'"’`,()]*|(?<=: )[^\s:]+(?=: [A-Z]))/g,
  );
  return [...found].map(([, quoted, bare]) => resolve(cwd, quoted ?? bare ?? ''));
}
