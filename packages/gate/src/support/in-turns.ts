import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 4;

/** `Promise.all` over a map, which lets other work in every few milliseconds and starts no more once one has failed. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  action: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  let hasFailed = false;
  let turnEndsAt = performance.now() + TURN_MS;
  for (const item of items) {
    if (performance.now() > turnEndsAt) {
      await nextTurn();
      turnEndsAt = performance.now() + TURN_MS;
    }
    if (hasFailed) break;
    const result = action(item);
    result.catch(() => {
      hasFailed = true;
    });
    started.push(result);
  }
  return Promise.all(started);
}
