import { changeSystem, concealed } from '../../claims.ts';
import { concat, SILENCE, type Stream, UNKNOWN_TEXT } from '../../words/stream.ts';
import type { Word } from '../../words/word.ts';
import type { BashShell, FunctionOrAlias } from './shell.ts';

export function callFunction(
  shell: BashShell,
  name: string,
  definition: FunctionOrAlias,
  args: readonly Word[],
): Stream {
  const { state, frames } = shell;
  definition.called = true;
  shell.origin.trace.repeats = true;
  if (frames.some((frame) => frame.name === name)) {
    shell.record(
      shell.inside.fork > 0
        ? changeSystem('fork-bomb', name)
        : concealed('too-complex', `the recursive function ${name}`),
    );
    return UNKNOWN_TEXT;
  }

  const frame = { name, hidden: new Map([['@', state.get('@')]]), returned: false };
  const mark = state.mark();
  frames.push(frame);
  state.set('@', { elements: args });
  const isOnlyMeaning = definition.certain && definition.bodies.length === 1;
  const output = definition.bodies.map((body) => (isOnlyMeaning ? body() : shell.maybe(body))).reduce(concat, SILENCE);
  if (frame.returned) state.join(mark);
  for (const [local, before] of frame.hidden) state.set(local, before);
  frames.pop();
  return output;
}
