import { readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { Cache } from './cache.ts';
import type * as Bundle from './run.ts';

/** A digest of the hook's bundle, set by the build. */
declare const HOOK_BUILD: string;
/** With a reason on stderr, every host takes this exit code as a refusal. */
const BLOCK = 2;

/** Runs the hook's bundle from V8's compiled code where there is some, prints its answer and ends the process. */
export async function launchHook(host: string, distFolder: string, loadServices: Bundle.LoadServices): Promise<never> {
  process.on('uncaughtException', block);
  try {
    const cache = new Cache(HOOK_BUILD);
    const codeName = `code-${process.version}-${process.arch}`;
    const cachedData = cache.read(codeName);
    const filename = join(distFolder, 'hook.cjs');
    const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
    const bundle = {} as { exports: typeof Bundle };
    script.runInThisContext()(bundle, createRequire(filename), pathToFileURL(filename).href);

    writeSync(1, await bundle.exports.runHook(host, { cache, loadServices }));
    if (!cachedData || script.cachedDataRejected) {
      bundle.exports.warmUp();
      cache.write(codeName, script.createCachedData());
    }
    return process.exit(0);
  } catch (error) {
    return block(error);
  }
}

function block(error: unknown): never {
  try {
    writeSync(2, `shellgate: the hook failed, so the command is refused. ${error}\n`);
  } finally {
    process.exit(BLOCK);
  }
}
