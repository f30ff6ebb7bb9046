import { expect, test } from 'vitest';
import { rate } from '../../src/scoring/rate.ts';

test.each([
  [0, 10, 0, 0.2775],
  [5, 10, 0.2366, 0.7634],
  [100, 100, 0.963, 1],
  [0, 0, 0, 1],
])('%i of %i lies between %f and %f', (count, of, low, high) => {
  expect(rate(count, of).interval).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});
