import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../src/analyze.ts';
import { CONTEXT, effectsOf } from '../support.js';

test('a loop that hands nothing to its next round is walked once', () => {
  const looks = [];
  const facts = new Proxy({}, { get: (_, name) => (path) => void looks.push(`${name} ${path}`) });
  const looksFor = (command) => {
    looks.length = 0;
    analyze({ command, context: CONTEXT }, facts);
    return looks.filter((look) => look.endsWith('/list')).length;
  };
  const once = looksFor('cat list');
  expect(once).toBeGreaterThan(0);
  expect(looksFor('for f in *; do for g in *; do n=$(cat list); echo "$f $g $n"; done; done')).toBe(once);
});

const STEPS = [
  'a=one',
  'a=two',
  'b=$a',
  'a=$b',
  'a+=x',
  'export a',
  'unset b',
  'read a',
  'cat "./$a"',
  'cat "./$b"',
  'sh -c \'cat "./$a"\'',
  'true && b=three',
  '(a=four)',
  'a=five true',
  'true || continue',
  'cd sub',
  'set -a',
  'exec <<< six',
  'cat() { head ./seven; }',
  'for g in *; do b=$a; a=eight; done',
];

test('walking a loop once finds all that walking it again would', () => {
  const steps = fc.array(fc.constantFrom(...STEPS), { minLength: 1, maxLength: 5 });
  const isSame = (chosen) => {
    // Using the last round's value makes the loop go round again.
    const loop = (first) => effectsOf(`a=zero; b=zero; for f in *; do ${first}; n=1; ${chosen.join('; ')}; done`);
    expect(loop(':')).toEqual(loop(': "$n"'));
  };
  fc.assert(fc.property(steps, isSame), { seed: 1, numRuns: 1000 });
});
