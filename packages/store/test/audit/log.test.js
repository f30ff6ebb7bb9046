import { execFile } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { tempFolder } from '@shellgate/test-support/folders';
import { build } from 'esbuild';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { seal } from '../../src/audit/line.ts';
import { openAuditLog, readAudit, verifyAudit } from '../../src/index.ts';

const entry = (target) => ({ type: 'action', action: 'token.created', by: 'test', target: String(target) });
const open = (home) => openAuditLog(home, { retentionDays: 3 });
const filesIn = (home, folder) => readdirSync(join(home, folder)).map((name) => join(home, folder, name));
const faultsIn = async (home) => (await verifyAudit(home)).flatMap(({ fault }) => fault ?? []);

function write(home, ...targets) {
  const log = open(home);
  for (const target of targets) log.append(entry(target));
  log.close();
  return home;
}

/** One file a day, from 1 March on. */
function writeDays(home, days) {
  for (const day of days) {
    vi.setSystemTime(`2030-03-0${day}T12:00:00Z`);
    write(home, `${day}a`, `${day}b é`, `${day}c`);
  }
  return home;
}

async function targetsIn(...homes) {
  const targets = [];
  for await (const record of readAudit(homes)) targets.push(record.target);
  return targets;
}

afterEach(() => vi.useRealTimers());

describe('verify', () => {
  const resealed = (line) => {
    const { chain, seq, prev, at } = JSON.parse(line);
    return seal(entry('forged'), chain, { seq: seq - 1, hash: prev }, at).line;
  };
  const damages = {
    'an edit': ([a, b, c]) => [a, b.replace('test', 'else'), c],
    'an edit with a new hash': ([a, b, c]) => [a, resealed(b), c],
    'a last record with a new hash': ([a, b, c]) => [a, b, resealed(c)],
    'a removed first record': ([, b, c]) => [b, c],
    'a removed middle record': ([a, , c]) => [a, c],
    'a removed last record': ([a, b]) => [a, b],
    'a cut last record': ([a, b, c]) => [a, b, c.slice(0, -9)],
    'a swap': ([a, b, c]) => [a, c, b],
    'a repeat': ([a, b, c]) => [a, b, c, c],
    'an emptied file': () => [],
    'a removed file': () => undefined,
  };

  describe.each([0, 1, 2])('in file %i of 3', (index) => {
    test.each(Object.entries(damages))('finds %s, also after more is written', async (_, damage) => {
      const home = writeDays(tempFolder(), [1, 2, 3]);
      expect(await faultsIn(home)).toEqual([]);
      const file = filesIn(home, 'audit')[index];
      const lines = damage(readFileSync(file, 'utf8').split(/(?<=\n)/));
      if (lines) writeFileSync(file, lines.join(''));
      else rmSync(file);
      expect(await faultsIn(home)).toHaveLength(1);
      expect(await faultsIn(write(home, 'later'))).toHaveLength(1);
    });
  });

  test.each(['audit', 'audit-heads'])('finds the loss of the whole %s folder', async (folder) => {
    const home = write(tempFolder(), 1);
    rmSync(join(home, folder), { recursive: true });
    expect(await faultsIn(home)).toHaveLength(1);
  });
});

test('a chain goes on after a crash between a record and its head, or within a record', async () => {
  const home = write(tempFolder(), 1);
  const [head] = filesIn(home, 'audit-heads');
  const lagging = readFileSync(head);
  write(home, 2);
  writeFileSync(head, lagging);
  appendFileSync(filesIn(home, 'audit')[0], '{"v":1,"cha');
  expect(await faultsIn(home)).toEqual([]);
  expect(await faultsIn(write(home, 3))).toEqual([]);
  expect(await targetsIn(home)).toEqual(['1', '2', '3']);
});

test('retention removes old files, of idle chains too, and the rest still verifies', async () => {
  const home = tempFolder();
  vi.setSystemTime('2030-03-01T12:00:00Z');
  const overlapping = open(home);
  overlapping.append(entry('old'));
  write(home, 'old');
  overlapping.close();
  writeDays(home, [2, 5, 7]);
  expect(await targetsIn(home)).toEqual(['5a', '5b é', '5c', '7a', '7b é', '7c']);
  expect(await faultsIn(home)).toEqual([]);
  rmSync(filesIn(home, 'audit')[0]);
  expect(await faultsIn(home)).toHaveLength(1);
});

test('several state folders read as one, by time', async () => {
  const homes = [writeDays(tempFolder(), [1, 3]), writeDays(tempFolder(), [2])];
  expect((await targetsIn(...homes)).map((target) => target[0]).join('')).toBe('111222333');
});

test('following gives each new record once', async () => {
  const home = write(tempFolder(), 1);
  const records = readAudit([home], { followUntil: new AbortController().signal });
  expect((await records.next()).value.target).toBe('1');
  const next = records.next();
  write(home, 2);
  expect((await next).value.target).toBe('2');
  await records.return();
});

test('a durable record is refused while the folder is unusable, and accepted afterwards', async () => {
  const home = tempFolder();
  const log = open(home);
  await log.appendDurably(entry(1));
  rmSync(join(home, 'audit'), { recursive: true });
  writeFileSync(join(home, 'audit'), '');
  await expect(log.appendDurably(entry(2))).rejects.toMatchObject({ kind: 'unavailable' });
  rmSync(join(home, 'audit'));
  await log.appendDurably(entry(3));
  expect(await targetsIn(home)).toEqual(['3']);
});

test('short-lived processes share a few files, and load no package', { timeout: 60_000 }, async () => {
  const home = tempFolder();
  const outfile = join(tempFolder(), 'writer.cjs');
  const contents = `import { openAuditLog } from '../../src/audit/log.ts';
    const log = openAuditLog(process.argv[2], { retentionDays: 1 });
    for (let n = 0; n < 50; n++) log.append({ type: 'action', target: process.pid + '/' + n });`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const { metafile } = await build({ stdin, outfile, bundle: true, platform: 'node', metafile: true });
  expect(Object.keys(metafile.inputs).filter((path) => path.includes('node_modules'))).toEqual([]);
  for (let round = 0; round < 4; round++) {
    await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [outfile, home])));
  }
  expect(new Set(await targetsIn(home)).size).toBe(16 * 50);
  expect(await faultsIn(home)).toEqual([]);
  expect(filesIn(home, 'audit-heads').length).toBeLessThanOrEqual(4);
});
