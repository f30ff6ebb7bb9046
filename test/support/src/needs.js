import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** For `describe.skipIf(missing('redis-server'))('… (needs redis-server)', …)`. CI allows no skip, so there it throws. */
export function missing(...programs) {
  const absent = programs.filter((name) => !findProgram(name));
  if (absent.length > 0 && process.env.SHELLGATE_TEST_NO_SKIP) throw new Error(`Not installed: ${absent.join(', ')}`);
  return absent.length > 0;
}
