import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cardFor } from '../../src/card/card.ts';

test('marking keeps the whole command, and marks exactly what the findings point at', () => {
  const span = fc.tuple(fc.nat(30), fc.nat(30)).map((ends) => ends.sort((a, b) => a - b));
  const property = fc.property(fc.string({ maxLength: 25 }), fc.array(span), (commandText, spans) => {
    const evaluation = { findings: spans.map((span) => ({ span })), effects: [] };
    const { command } = cardFor({ commandText, evaluation, scripts: [], runs: 'confined', undo: { possible: false } });
    expect(command.map(({ text }) => text).join('')).toBe(commandText);
    expect(command.flatMap(({ text, risky }) => Array.from(text, () => risky))).toEqual(
      Array.from(commandText, (_, at) => spans.some(([start, end]) => start <= at && at < end)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
