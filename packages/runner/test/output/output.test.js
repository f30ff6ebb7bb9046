import { createRedactor } from '@shellgate/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RunOutput } from '../../src/output/output.ts';
import { SERVICE_SECRET } from '../setting.js';

const redactor = createRedactor([SERVICE_SECRET]);

function capture(limit, streams, pieceBytes = 4096) {
  const live = { stdout: '', stderr: '' };
  const output = new RunOutput({ settings: { outputLimitBytes: limit }, redactor }, ({ stream, text }) => {
    live[stream] += text;
  });
  for (const [stream, text] of Object.entries(streams)) {
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length; at += pieceBytes) output[stream].write(bytes.subarray(at, at + pieceBytes));
  }
  return { ...output.end(), live };
}

test('output within the limit comes through whole, however it is split', () => {
  const text = `héllo 😀\n${SERVICE_SECRET}\nno final newline`;
  for (const pieceBytes of [1, 2, 7, 100]) {
    const { stdout, live, truncated } = capture(1024, { stdout: text }, pieceBytes);
    expect([stdout, live.stdout, truncated]).toEqual([redactor.redact(text), redactor.redact(text), false]);
  }
});

test('long output keeps its head and tail within the limit, and no part of a secret', () => {
  const line = `é😀 ${SERVICE_SECRET} and some more text\n`;
  const property = fc.property(
    fc.integer({ min: 1024, max: 4000 }),
    fc.integer({ min: 200, max: 3000 }),
    (limit, lines) => {
      const text = `first\n${line.repeat(lines)}last\n`;
      const { stdout, live, truncated, stdoutBytes } = capture(limit, { stdout: text });
      expect([truncated, stdoutBytes]).toEqual([true, Buffer.byteLength(text)]);
      expect(stdout).toMatch(/^first\n.*bytes left out.*last\n$/s);
      expect(live.stdout).toMatch(/^first\n.*last\n$/s);
      expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(limit);
      expect(stdout + live.stdout).not.toMatch(/service-|456789|\uFFFD/);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('the streams share the limit, and a verbose one does not crowd out the other', () => {
  const { stdout, stderr } = capture(2048, { stdout: 'line\n'.repeat(100_000), stderr: 'the error\n' });
  expect(stderr).toBe('the error\n');
  expect(stdout.length + stderr.length).toBeLessThanOrEqual(2048);
  expect(stdout.length).toBeGreaterThan(1900);
});
