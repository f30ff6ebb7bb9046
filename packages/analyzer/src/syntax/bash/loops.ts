import { concat, linesOf, SILENCE, type Stream, someLines } from '../../words/stream.ts';
import { taintOf } from '../../words/taint.ts';
import { ANY, hasMarker, type Word } from '../../words/word.ts';
import { expandWord } from './expand.ts';
import type { For, Select, While } from './parse.ts';
import type { BashShell } from './shell.ts';

const MOST_UNROLLED = 256;

/** A body that runs any number of times is walked until another round would teach nothing new. */
export function repeat(shell: BashShell, body: () => Stream): Stream {
  const { trace } = shell.origin;
  trace.repeats = true;
  for (;;) {
    const { partCount, files } = trace;
    const [{ revision }, { stdin }] = [files, shell];
    let output = SILENCE;
    const variables = shell.state.round(() => {
      output = shell.within('loop', () => shell.within('uncertain', body));
    });
    const isSettled =
      variables === 'unchanged' || (variables === 'changed' && shell.stdin === stdin && onlyReads(shell, partCount));
    if (isSettled && files.revision === revision) return someLines(output);
  }
}

/** Whether variables are all that a round could hand to the next, as in `for f in *; do wc -l "$f"; done`. */
function onlyReads(
  { functions, traps, associativeArrays, options, origin: { trace } }: BashShell,
  first: number,
): boolean {
  if (functions.size + traps.length + associativeArrays.size > 0 || options.allexport || trace.printsCommands)
    return false;
  return trace.partsSince(first).every(({ effects }) => effects.every(({ kind }) => kind === 'read'));
}

export function walkFor(shell: BashShell, { type, name, wordlist }: For | Select, body: () => Stream): Stream {
  const listed = wordlist ? wordlist.flatMap((word) => expandWord(shell, word)) : shell.state.elementsOf('@');
  const items: readonly Word[] = listed.length > MOST_UNROLLED ? [{ text: ANY, taint: taintOf(listed) }] : listed;
  const roundWith = (item: Word) => (): Stream => {
    shell.assign(name.value, [{ text: item.text, taint: item.taint, source: `$${name.value}` }]);
    return body();
  };
  shell.origin.trace.repeats = true;
  if (type === 'For' && items.length > 0 && !items.some(({ text }) => hasMarker(text))) {
    const outputs = items.map((item) => shell.within('loop', () => shell.maybe(roundWith(item))));
    return someLines(outputs.reduce(concat));
  }
  const rounds = (items.length > 0 ? items : [{ text: ANY }]).map(roundWith);
  return repeat(shell, () => rounds.map((round) => shell.maybe(round)).reduce(concat));
}

/** A loop that reads lines is walked once for each kind of line that it may get. */
export function walkWhile(shell: BashShell, { clause }: While, round: () => Stream): Stream {
  const { stdin } = shell;
  const first = clause.commands[0]?.command;
  const lines = first?.type === 'Command' && first.name?.text === 'read' ? linesOf(stdin) : [];
  if (lines.length < 2 || lines.length > MOST_UNROLLED) return repeat(shell, round);
  const output = repeat(shell, () =>
    lines.reduce((printed, line) => {
      // The body can read the other lines too, so none of this may pass for the whole input.
      shell.stdin = { ...line, partial: true };
      return concat(printed, shell.maybe(round));
    }, SILENCE),
  );
  shell.stdin = stdin;
  return output;
}
