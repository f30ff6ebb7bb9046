import { readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '@shellgate/protocol/attempt';
import { entryAt, realPath } from '../paths.ts';

/** Notes where links lead, and returns the function that puts them back. What took a link's place is set aside. */
export function keepLinks(paths: readonly string[]): () => void {
  const links = paths.map((path) => ({ path, target: targetOf(path), folder: realPath(dirname(path)) }));
  return () => {
    for (const { path, target, folder } of links) {
      if (target === undefined || targetOf(path) === target || realPath(dirname(path)) !== folder) continue;
      attempt(() => {
        if (entryAt(path)) renameSync(path, `${path}.refused-${Date.now()}`);
        symlinkSync(target, path);
      });
    }
  };
}

function targetOf(path: string): string | undefined {
  return attempt(() => readlinkSync(path));
}
