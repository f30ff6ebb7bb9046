import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandFrom } from '../../src/compatibility/pipeline.ts';
import { shellServerSettings, timeoutFor } from '../../src/compatibility/settings.ts';

test('a word in a pipeline reaches its program unchanged', () => {
  // Without letters, no word could name a program even if the quoting failed.
  const word = fc.string({ unit: fc.constantFrom(...'\'"\\$`()*~# \n1') });
  const property = fc.property(word, (text) => {
    const { command } = commandFrom(['printf', '%s', text, '|', 'cat']);
    expect(execFileSync('/bin/sh', ['-c', command], { encoding: 'utf8' })).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
}, 60_000);

test("an allow-list brings mcp-shell-server's time limits, and an empty one allows nothing", () => {
  const settings = shellServerSettings({ ALLOW_COMMANDS: '' });
  expect(settings.allowList).toEqual({ names: [], patterns: [] });
  expect([timeoutFor(undefined, settings), timeoutFor(900, settings)]).toEqual([30, 300]);
  expect(timeoutFor(undefined, shellServerSettings({}))).toBeUndefined();
});

test.each([
  ['ALLOW_PATTERNS', 'a)|(b'],
  ['MCP_SHELL_MAX_TIMEOUT_SECONDS', 'soon'],
  ['MCP_SHELL_OUTPUT_LIMIT_BYTES', '0'],
])('a bad %s is named', (name, value) => {
  expect(() => shellServerSettings({ [name]: value })).toThrow(name);
});
