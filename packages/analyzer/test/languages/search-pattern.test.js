import { spawnSync } from 'node:child_process';
import { missing } from '@shellgate/test-support/needs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patternMatcher } from '../../src/languages/search-pattern.ts';

const LINE = 'PAY_API_KEY=made-up-value-123456';

test.each([
  ['PAY_', 'basic', true],
  ['useState\\|PAY', 'basic', true],
  ['useState|PAY', 'basic', false],
  ['useState|PAY', 'extended', true],
  ['a || b', 'basic', false],
  ['useState(', 'basic', false],
  ['^import', 'basic', false],
  ['^[A-Z_]+=', 'extended', true],
  ['[[:digit:]]\\{6\\}', 'basic', true],
  ['[0-9]{7}', 'extended', false],
  ['(?i)api.key', 'extended', true],
  ['(?<==).*', 'extended', true],
  ['TODO.*later', 'basic', false],
  ['P.Y', 'fixed', false],
  ['(never closed', 'extended', true],
])('%s as %s: %s', (pattern, syntax, matches) => expect(patternMatcher(pattern, syntax, false)(LINE)).toBe(matches));

test('a pattern that would backtrack without end is answered', () => {
  expect(patternMatcher('((a+)+)+b', 'extended', false)('a'.repeat(60))).toBe(false);
});

test.skipIf(missing('grep'))('every line that grep prints matches (needs grep)', { timeout: 60_000 }, () => {
  const lines = [LINE, 'a=b', 'ab(c)|d', '^a$', 'a{2}+*?', 'aab\\', 'B_1 = "]"'];
  const pieces = [
    'a',
    'b',
    'A',
    '=',
    '1',
    '.',
    '*',
    '+',
    '?',
    '^',
    '$',
    '|',
    '(',
    ')',
    '{2}',
    '{,1}',
    '[a-c]',
    '[^]a]',
    '[\\]',
  ];
  const piece = fc.constantFrom(
    ...pieces,
    ...['|', '(', ')', '+', '?', 'w', '<', 'b', '{1\\}', '.'].map((text) => `\\${text}`),
  );
  const patterns = fc.array(piece, { minLength: 1, maxLength: 5 }).map((chosen) => chosen.join(''));
  const property = fc.property(patterns, fc.constantFrom('basic', 'extended'), (pattern, syntax) => {
    const { stdout } = spawnSync('grep', [syntax === 'basic' ? '-G' : '-E', '-e', pattern], {
      input: lines.join('\n'),
    });
    const printed = String(stdout).split('\n').slice(0, -1);
    expect(printed.filter((line) => !patternMatcher(pattern, syntax, false)(line))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 300) });
});
