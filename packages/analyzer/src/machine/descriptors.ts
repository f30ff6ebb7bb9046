import { hasMarker, TOKEN } from '../words/word.ts';

/** Stands for a descriptor whose number is not known, and so holds what any of them holds. */
export const ANY_DESCRIPTOR = `/dev/fd/${TOKEN}`;

const NUMBERED = /^(?:\/proc\/[^/]+\/root)*\/(?:dev|proc\/[^/]+(?:\/task\/[^/]+)?)\/fd\/([^/.]+)$/;
const NAMED: Readonly<Record<string, string>> = {
  '/dev/stdin': '/dev/fd/0',
  '/dev/stdout': '/dev/fd/1',
  '/dev/stderr': '/dev/fd/2',
  '/dev/tty': ANY_DESCRIPTOR,
};

/** One name for the many paths that lead to an open descriptor. On disk they would lead to the gate's own. */
export function descriptorAt(path: string): string | undefined {
  if (!path.startsWith('/dev/') && !path.startsWith('/proc/')) return undefined;
  const number = NUMBERED.exec(path)?.[1];
  return number === undefined ? NAMED[path] : descriptorNumbered(number);
}

export function descriptorNumbered(number: string): string {
  return hasMarker(number) || !/^\d+$/.test(number) ? ANY_DESCRIPTOR : `/dev/fd/${Number(number)}`;
}
