import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordFilter } from '../src/secrets/word-filter.ts';

const word = fc.string({ minLength: 3, maxLength: 12 });

test('a text that holds one of the words is never passed over', () => {
  const anyText = fc.string({ unit: 'binary' });
  fc.assert(
    fc.property(word, fc.array(word), anyText, anyText, (held, others, before, after) => {
      expect(wordFilter([...others, held])(before + held.toUpperCase() + after)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a text that only shares the end of a word is passed over', () => {
  const mayHold = wordFilter(['github_pat_', 'hf_']);
  expect(['compat_mode', 'shelf_life', ''].map(mayHold)).toEqual([false, false, false]);
});
