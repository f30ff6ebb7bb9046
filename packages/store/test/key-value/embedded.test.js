import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { buildSync } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openEmbeddedStore } from '../../src/key-value/adapters/embedded.ts';

const HOUR_MS = 3_600_000;
const COUNT = `store.increment('count', 1, ${HOUR_MS})`;
const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

/** Runs `code` in another process, where `open()` gives the store in `folder`. */
function elsewhere(folder, code, wrapper = []) {
  const outfile = join(tempFolder(), 'other.mjs');
  symlinkSync(join(PACKAGE, 'node_modules'), join(outfile, '../node_modules'));
  const contents = `
    import { openEmbeddedStore } from './src/key-value/adapters/embedded.ts';
    const open = () => openEmbeddedStore(process.argv[2]);
    ${code}`;
  buildSync({
    stdin: { contents, resolveDir: PACKAGE },
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['lmdb'],
    outfile,
  });
  const [program, ...words] = [...wrapper, process.execPath, outfile, folder];
  const child = spawn(program, words, { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill('SIGKILL'));
  return child;
}

function opened(folder) {
  const store = openEmbeddedStore(folder);
  onTestFinished(() => store.close());
  return store;
}

describe('processes that share the embedded store', { timeout: 60_000 }, () => {
  test.skipIf(missing('strace'))('one that opens it undoes no commit of another (needs strace)', async () => {
    const folder = tempFolder();
    const store = opened(folder);
    let acknowledged = await store.increment('count', 1, HOUR_MS);

    // The opener is held up after it has read the file's header, as it is by chance on a busy machine.
    const file = ['-P', join(folder, 'store-v1.mdb')];
    const slowly = ['strace', '-fqq', '-o', '/dev/null', ...file, '-e', 'inject=mmap:delay_enter=300000'];
    const opener = elsewhere(folder, `await open().get('count');`, slowly);
    while (opener.exitCode === null) {
      expect(await store.increment('count', 1, HOUR_MS)).toBe(++acknowledged);
      await sleep(20);
    }

    expect(opener.exitCode).toBe(0);
    expect(await store.get('count')).toBe(`${acknowledged}`);
  });

  test('they may open, write and close it all at once', async () => {
    const folder = tempFolder();
    const code = `for (let n = 0; n < 300; n++) { const store = open(); await ${COUNT}; await store.close(); }`;
    const ends = await Promise.all([1, 2, 3].map(() => once(elsewhere(folder, code), 'exit')));
    expect(ends.map(([exitCode]) => exitCode)).toEqual([0, 0, 0]);
    expect(await opened(folder).get('count')).toBe('900');
  });

  test('one that is killed while it writes holds nobody up', async () => {
    const folder = tempFolder();
    const store = opened(folder);
    for (let round = 0; round < 5; round++) {
      const writer = elsewhere(folder, `for (const store = open(); ; ) console.log(await ${COUNT});`);
      const [line] = await once(writer.stdout, 'data');
      expect(await store.increment('count', 1, HOUR_MS)).toBeGreaterThan(Number.parseInt(line, 10));
      writer.kill('SIGKILL');
      await once(writer, 'exit');
      const before = await store.increment('count', 0, HOUR_MS);
      expect(await store.increment('count', 1, HOUR_MS)).toBe(before + 1);
    }
  });

  test('several of them in one process all get their turn', async () => {
    const folder = tempFolder();
    const stores = Array.from({ length: 8 }, () => opened(folder));
    await Promise.all([...stores, ...stores].map((store) => store.increment('count', 1, HOUR_MS)));
    expect(await stores[0].get('count')).toBe('16');
  });

  test('a holder that cannot be seen, as in another container, is waited for only until its lease ends', async () => {
    const folder = tempFolder({ 'store-v1.mdb-holders/shared/elsewhere-1.a': '' });
    const holder = join(folder, 'store-v1.mdb-holders/shared/elsewhere-1.a');
    const counted = opened(folder).increment('count', 1, HOUR_MS);
    expect(await Promise.race([counted, sleep(300, 'waiting')])).toBe('waiting');
    utimesSync(holder, new Date(0), new Date(0));
    expect([await counted, existsSync(holder)]).toEqual([1, false]);
  });

  test('once its folder is deleted, it acknowledges no write, and still closes', async () => {
    const folder = join(tempFolder(), 'store');
    const store = openEmbeddedStore(folder);
    await store.get('count');
    rmSync(folder, { recursive: true });
    await expect(store.increment('count', 1, HOUR_MS)).rejects.toMatchObject({ kind: 'unavailable' });
    await store.close();
    expect(existsSync(folder)).toBe(false);
  });
});
