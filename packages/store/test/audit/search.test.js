import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { mergePages, openAuditLog, readAudit, searchAudit, verifyAudit } from '../../src/index.ts';

afterEach(() => vi.useRealTimers());

const START = Date.parse('2030-01-01T23:59:58Z');
const COMMANDS = ['ls', 'echo "é\\"', ['git', 'push'], `cat ${'x'.repeat(40_000)}`];

/** Each step moves the clock, and has one of three writers in two folders add some verdicts. */
function logsOf(steps) {
  vi.useFakeTimers({ now: START, toFake: ['Date'] });
  const homes = [tempFolder(), tempFolder()];
  const logs = [homes[0], ...homes].map((home) => openAuditLog(home, { retentionDays: 90 }));
  const written = [];
  for (const { ms, writer, kind, count } of steps) {
    vi.setSystemTime(Date.now() + ms);
    for (let n = 0; n < (kind === 3 ? 1 : count); n++) {
      const [id, command] = [`${written.length}`, COMMANDS[kind]];
      const entry = { type: 'verdict', id, caller: `c${writer}`, command, code: `k.${kind}`, context: { cwd: '/w' } };
      logs[writer].append(entry);
      written.push({ ...entry, at: new Date().toISOString() });
    }
  }
  for (const log of logs) log.close();
  return { homes, written };
}

async function everyPage(pageAt) {
  const records = [];
  for (let cursor; cursor !== null; ) {
    const page = await pageAt(cursor);
    expect(page.next === null || page.records.length > 0).toBe(true);
    records.push(...page.records);
    cursor = page.next;
  }
  return records;
}

const ids = (records) => records.map(({ id }) => id).sort();
const step = fc.record({
  ms: fc.constantFrom(0, 1, 300, -200),
  writer: fc.nat(2),
  kind: fc.nat(3),
  count: fc.constantFrom(1, 40),
});
const FILTERS = [
  [{}, () => true],
  [{ code: 'k.1' }, ({ code }) => code === 'k.1'],
  [{ code: 'k.*', caller: 'c1' }, ({ caller }) => caller === 'c1'],
  [{ grep: 'git push' }, ({ code }) => code === 'k.2'],
  [{ grep: 'o "é\\' }, ({ code }) => code === 'k.1'],
];

test('paging finds each match once, newest first, whatever the clock did', { timeout: 120_000 }, async () => {
  const steps = fc.array(step, { minLength: 20, maxLength: 60 });
  const cases = [steps, fc.constantFrom(...FILTERS), fc.constantFrom(17, 100), fc.nat(3000)];
  const property = fc.asyncProperty(...cases, async (steps, [conditions, holds], limit, after) => {
    const { homes, written } = logsOf(steps);
    const filter = { ...conditions, since: new Date(START + after - 1000).toISOString() };
    const expected = ids(written.filter((record) => holds(record) && record.at >= filter.since));
    const together = await everyPage((cursor) => searchAudit(homes, { ...filter, limit, cursor }));
    expect(ids(together)).toEqual(expected);
    expect(together.map(({ at }) => at)).toEqual(
      together
        .map(({ at }) => at)
        .sort()
        .reverse(),
    );
    const apart = async (cursor) =>
      mergePages(await Promise.all(homes.map((home) => searchAudit([home], { ...filter, limit, cursor }))), limit);
    expect(await everyPage(apart)).toEqual(together);
    const read = [];
    for await (const record of readAudit(homes, { filter })) read.push(record);
    expect(ids(read)).toEqual(expected);
    expect((await verifyAudit(homes[0])).filter(({ fault }) => fault)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
});

test('a damaged or unfinished line is left out', async () => {
  const { homes } = logsOf([{ ms: 0, writer: 2, kind: 0, count: 3 }]);
  const folder = join(homes[1], 'audit');
  appendFileSync(join(folder, readdirSync(folder)[0]), 'damaged\n{"v":1,"chain":"');
  expect(ids((await searchAudit(homes, { limit: 3 })).records)).toEqual(['0', '1', '2']);
});
