import { linesOf, SILENCE, type Stream } from '../../words/stream.ts';
import { ANY, hasWildcard, TOKEN, type Word } from '../../words/word.ts';
import type { ParsedScript } from './parse.ts';
import type { BashShell } from './shell.ts';

interface Substitution {
  readonly text: string;
  readonly script: ParsedScript | undefined;
}

export function substituteCommand(shell: BashShell, { text, script }: Substitution): Word {
  const run = (): Stream => shell.within('condition', () => shell.walker.script(shell, script));
  // `${ command; }` runs in the shell itself.
  const output = text.startsWith('${') ? shell.maybe(run) : shell.isolated(run);
  const { taint } = output;
  if (!output.partial) return { text: withoutFinalNewlines(output.text), taint };
  // Which lines come through is not known. That does no harm where each one is a path of its own.
  const lines = linesOf(output);
  const isList = lines.length === 1 || lines.every((line) => hasWildcard(line.text) || !/\s/.test(line.text));
  return {
    text: isList ? lines.map((line) => line.text).join('\n') : ANY,
    taint,
    maybeEmpty: isList && output.text !== ANY && output.text !== `${TOKEN}\n`,
  };
}

/** The pipe gets a name of its own, so that whoever opens it gets what the command printed. */
export function substituteProcess(
  shell: BashShell,
  { operator, script }: Substitution & { readonly operator: '<' | '>' },
): Word {
  const { files } = shell.origin.trace;
  const path = `/dev/fd/${TOKEN}${script?.pos ?? 0}.${shell.origin.depth}`;
  const run = (stdin: Stream): Stream =>
    shell.isolated(() => {
      shell.stdin = stdin;
      return shell.walker.script(shell, script);
    });
  if (operator === '>') {
    shell.origin.trace.repeats = true;
    run(SILENCE);
    shell.sinks.push(run);
    return { text: path };
  }
  const output = run(shell.stdin);
  files.pipe(path, output);
  return { text: path };
}

/** Walks each `>(…)` that was opened since `first` again, now that it is known what it may be fed. */
export function feedingSinks(shell: BashShell, first: number, printed: Stream): Stream {
  if (shell.sinks.length > first)
    for (const sink of shell.sinks.splice(first)) sink({ text: ANY, taint: printed.taint });
  return printed;
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}
