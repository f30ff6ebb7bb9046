import { callFromAnywhere, enter, sharedFrame } from './calls.ts';
import { escapes } from './escapes.ts';
import { importersCalls, mayBeCalled } from './names.ts';
import type { InlineRun } from './run.ts';
import { type Closure, DATA, text } from './values.ts';

/** Reads the functions that the code never calls itself, or that other code may call with anything. */
export function callWaiting(run: InlineRun): void {
  const { waiting, deferred } = run.pass;
  if (waiting.size + deferred.size === 0) return;
  const entered = new Set<Closure>();
  // These had a caller last time, which may still be to come.
  const later = new Set<Closure>();
  while (waiting.size + deferred.size + later.size > 0) {
    const queue = [deferred, waiting, later].find(({ size }) => size > 0);
    const [closure] = queue ?? [];
    if (!queue || !closure) return;
    queue.delete(closure);
    if (queue === waiting && run.everCalled.has(closure)) later.add(closure);
    else if (queue !== deferred) callWithAnything(run, closure);
    else if (!entered.has(closure)) {
      entered.add(closure);
      enter(run, closure, sharedFrame(closure));
    }
  }
}

function callWithAnything(run: InlineRun, closure: Closure): void {
  const { opened, called, escaped } = run.pass;
  if ((called.has(closure) && !escaped.has(closure)) || !mayBeCalled(closure, run)) return;
  opened.add(closure);
  for (const values of importersCalls(run, closure)) callFromAnywhere(run, closure, { values });
  const provided = escaped.has(closure) ? [] : Object.entries(run.dialect.providedPaths ?? {});
  const named = new Map(provided.map(([name, path]) => [name, text(path)]));
  escapes(run, callFromAnywhere(run, closure, { values: [], more: DATA, named, moreNamed: DATA }));
}
