import { setImmediate } from 'node:timers/promises';

let turn: Promise<void> | undefined;

/**
 * Resolves once every socket that is ready has been read. Requests that arrived together then pass each stage together,
 * which keeps that stage's code in the processor's cache.
 */
export function endOfTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}
