import { hash } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

const PID_NAMESPACE = '/proc/self/ns/pid';
let place: string | undefined;

/** Names this process in a way that others can check with `hasEnded`. */
export function processMark(): string {
  return `${placeOfProcessIds()}-${process.pid}`;
}

/** True only when it is certain: a process on another machine or in another container counts as alive. */
export function hasEnded(mark: string): boolean {
  const [markedPlace, pid] = mark.split('-');
  if (markedPlace !== placeOfProcessIds()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function placeOfProcessIds(): string {
  place ??= hash('sha256', hostname() + (existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : '')).slice(0, 12);
  return place;
}
