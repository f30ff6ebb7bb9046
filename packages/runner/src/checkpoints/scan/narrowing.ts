import { entryAt } from '@shellgate/protocol/plain';
import { gitFolderOf } from '../git/places.ts';
import { nameFrom, onDisk, parentsOf } from '../names.ts';
import type { Narrowing } from './scanner.ts';

/**
 * Narrows a scan to what a command wrote to. `touched` is in latin1. A git folder is looked at as a whole. There is no
 * narrowing if a file has other names, as they could be anywhere.
 */
export function narrowedTo(
  touched: ReadonlySet<string>,
  outerGit: string | undefined,
  wasLinked: (path: string) => boolean,
): Narrowing | undefined {
  const [wholes, onTheWay] = [new Set<string>(), new Set<string>()];
  for (const bytes of touched) {
    const path = bytes
      .split('/')
      .map((name) => nameFrom(Buffer.from(name, 'latin1')))
      .join('/');
    const whole = outerGit && path.startsWith(`${outerGit}/`) ? outerGit : (gitFolderOf(path) ?? path);
    const stats = whole === path ? entryAt(onDisk(path)) : undefined;
    if (whole === path && ((stats?.isFile() && stats.nlink > 1) || wasLinked(path))) return undefined;
    wholes.add(whole);
    for (const parent of parentsOf(whole)) onTheWay.add(parent);
  }
  return (path) => (wholes.has(path) ? 'all' : onTheWay.has(path));
}
