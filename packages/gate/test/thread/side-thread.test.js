import { join } from 'node:path';
import { assess, compilePolicy } from '@shellgate/policy';
import { tempFolder } from '@shellgate/test-support/folders';
import { expect, onTestFinished, test } from 'vitest';
import { pack, unpack } from '../../src/thread/packed-result.ts';
import { SideThread } from '../../src/thread/side-thread.ts';
import { PATIENT, refusedAs } from '../support/gates.js';

/** A thread that misbehaves as its command says. */
const WORKER = `
  module.exports = ({ subject: { command } }) => {
    const kept = [];
    while (command === 'spin');
    while (command === 'grow') kept.push(new Array(1000).fill(0));
    if (command === 'throw') throw new TypeError('a bug');
    return { packedResult: { rest: { commandText: command }, parts: [], findings: [], effects: [] } };
  };`;

function open(limits) {
  const thread = new SideThread(join(tempFolder({ 'worker.cjs': WORKER }), 'worker.cjs'), limits);
  onTestFinished(() => thread.close());
  return { thread, judge: async (command) => (await thread.judge({ subject: { command }, source: {} })).commandText };
}

test.each([
  ['spin', { deadlineMs: 2000 }, { kind: 'unavailable', retryAfterSeconds: 5 }],
  ['grow', { heapMb: 16 }, { kind: 'too-large' }],
  ['throw', {}, { message: 'a bug' }],
])('after a judgement that does nothing but %s, the next one is answered', PATIENT, async (command, limits, error) => {
  const { judge } = open(limits);
  await expect(judge(command)).rejects.toMatchObject(error);
  expect(await judge('next')).toBe('next');
});

test('the smallest goes first, and what does not fit in the queue is refused', PATIENT, async () => {
  const { judge } = open({ smallCharacters: 1, queuedCharacters: 10 });
  const order = [];
  const taken = ['first', 'longer', 'tiny'].map(async (command) => order.push(await judge(command)));
  await refusedAs('unavailable', judge('x'));
  await Promise.all(taken);
  expect(order).toEqual(['first', 'tiny', 'longer']);
});

test('closing refuses what is under way and what waits', PATIENT, async () => {
  const { thread, judge } = open();
  const refusals = ['spin', 'next'].map((command) => refusedAs('unavailable', judge(command)));
  thread.close();
  await Promise.all(refusals);
});

test('an assessment arrives as it was sent', async () => {
  const context = { os: 'linux', shell: 'bash', cwd: '/w', workspace: '/w', home: '/home/dev' };
  const assessment = assess({ command: `${'cp a b; '.repeat(1200)}git push -f`, context }, compilePolicy());
  expect(await unpack(structuredClone(pack(assessment)))).toEqual(assessment);
});
