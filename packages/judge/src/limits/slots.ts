import { bulkhead } from 'cockatiel';
import { within } from './within.ts';

/** Runs a task once a slot is free, or gives `undefined` when none is by the time `until`. */
export type InSlot = <Result>(until: number, task: () => Promise<Result>) => Promise<Result | undefined>;

export function createSlots(count: number): InSlot {
  const slots = bulkhead(count, Infinity);

  // The bulkhead is not given the signal: its queue stalls behind a cancelled entry.
  const acquire = (signal: AbortSignal) =>
    new Promise<() => void>((granted) => {
      slots.execute(() => new Promise<void>((release) => (signal.aborted ? release() : granted(release))));
    });

  return async (until, task) => {
    const release = await within(until, acquire);
    return release && task().finally(release);
  };
}
