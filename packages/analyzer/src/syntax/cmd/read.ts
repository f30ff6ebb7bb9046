import { code, prints, read, unknown, write } from '../../claims.ts';
import { locate } from '../../machine/locate.ts';
import { contentAt } from '../../machine/scripts.ts';
import { record } from '../../machine/step.ts';
import type { ShellReader } from '../../machine/trace.ts';
import { redirectMismatch } from '../../platform/mismatch.ts';
import { inEveryFolder, pattern } from '../../programs/windows/patterns.ts';
import { concat, linesOf, SILENCE, type Stream, someLines } from '../../words/stream.ts';
import { ANY, TOKEN, type Word } from '../../words/word.ts';
import { runCommand } from './commands.ts';
import { type CmdNode, CmdParser, type Redirect } from './parse.ts';
import { Cmd } from './shell.ts';
import { builtinWords } from './words.ts';

type CmdNodeOf<Type extends CmdNode['type']> = Extract<CmdNode, { type: Type }>;

/** Reads a cmd command line or a batch file. */
export const readCmd: ShellReader = (source, callSite, args) => {
  const shell = new Cmd(callSite, args);
  if (callSite.trace.context.os !== 'win32') shell.record(unknown('shell', 'cmd outside Windows'));
  const lines = source
    .replaceAll('\r', '')
    .replace(/^\uFEFF/, '')
    .split('\n')
    .values();
  const parser = new CmdParser(() => {
    const line = lines.next().value;
    return line === undefined ? undefined : /^\s*::/.test(line) ? '' : shell.expandLine(line);
  });
  let output = SILENCE;
  for (let node = parser.statement(); node; node = parser.statement()) {
    output = concat(output, walk(shell, node, callSite.stdin));
    shell.settleCd();
    shell.taint = undefined;
  }
  return output;
};

function walk(shell: Cmd, node: CmdNode, stdin: Stream): Stream {
  switch (node.type) {
    case 'command':
      return withRedirects(shell, node.redirects, stdin, (input) =>
        runCommand(shell, shell.expandCommand(node.text), input),
      );
    case 'group':
      return withRedirects(shell, node.redirects, stdin, (input) => walk(shell, node.body, input));
    case 'list':
      return walkList(shell, node, stdin);
    case 'if':
      return someLines(node.branches.map((branch) => shell.maybe(() => walk(shell, branch, stdin))).reduce(concat));
    case 'for':
      return walkLoop(shell, node, stdin);
  }
}

function walkList(shell: Cmd, { items }: CmdNodeOf<'list'>, stdin: Stream): Stream {
  let [output, last] = [SILENCE, SILENCE];
  // Where the commands begin that may be skipped, or that run in a shell of their own.
  let mark: number | undefined;
  for (const [index, { operator, node }] of items.entries()) {
    if (operator === '&' || operator === '||') {
      if (mark !== undefined) shell.state.join(mark);
      if (operator === '&') mark = undefined;
      shell.settleCd();
    }
    if (operator !== '&' || items[index + 1]?.operator === '|') mark ??= shell.state.mark();
    if (operator !== '|') output = concat(output, last);
    last = walk(shell, node, operator === '|' ? last : stdin);
  }
  if (mark !== undefined) shell.state.join(mark);
  return concat(output, last);
}

function walkLoop(shell: Cmd, loop: CmdNodeOf<'for'>, stdin: Stream): Stream {
  const outputs = loopValues(shell, loop).map((value) => {
    // With `tokens=`, the letters that follow are variables too.
    const names = Array.from({ length: /tokens/i.test(loop.options) ? 8 : 1 }, (_, step) =>
      String.fromCharCode(loop.variable.charCodeAt(0) + step),
    );
    for (const name of names) shell.loopValues.set(name, value);
    return shell.repeatedly(() => walk(shell, loop.body, stdin));
  });
  return someLines(outputs.reduce(concat, SILENCE));
}

function loopValues(shell: Cmd, { options, set: written }: CmdNodeOf<'for'>): Word[] {
  const set = shell.expandCommand(written);
  const words = builtinWords(set).map(pattern);
  if (/\/l\b/i.test(options)) return [{ text: TOKEN }];
  if (/\/r\b/i.test(options)) {
    const root = builtinWords(options).find(({ text }) => !text.startsWith('/'))?.text ?? '.';
    return words.map(({ text }) => inEveryFolder({ text: `${root}/${text}` }));
  }
  if (!/\/f\b/i.test(options)) return words;
  const command = /^['`](.*)['`]$/s.exec(set)?.[1];
  const isText = set.startsWith('"') && !/usebackq/i.test(options);
  const claims =
    command === undefined
      ? isText
        ? prints(ANY)
        : words.map((path) => read(path))
      : code('cmd', { text: command, taint: shell.taint });
  return shell.callSites().flatMap((callSite) => {
    const output = record(claims, callSite);
    return /delims="/i.test(options) && output !== SILENCE ? linesOf(output) : [{ text: ANY, taint: output.taint }];
  });
}

function withRedirects(
  shell: Cmd,
  redirects: readonly Redirect[],
  stdin: Stream,
  run: (input: Stream) => Stream,
): Stream {
  if (redirects.length === 0) return run(stdin);
  const callSites = shell.callSites(SILENCE);
  const targets = redirects.map(({ operator, target }) => ({ operator, path: shell.expandCommand(target) }));
  let input = stdin;
  for (const { path } of targets.filter(({ operator }) => operator.endsWith('<'))) {
    for (const callSite of callSites)
      input = { ...contentAt(locate(path, callSite), callSite), taint: record(read(path), callSite).taint };
  }
  const printed = run(input);
  const outputs = targets.filter(({ operator }) => operator.endsWith('>'));
  for (const { operator, path } of outputs) {
    const content = operator.startsWith('2') ? { text: ANY, taint: printed.taint } : printed;
    for (const callSite of callSites)
      record([write(path, { content, append: operator.endsWith('>>') }), redirectMismatch(path, callSite)], callSite);
  }
  return outputs.some(({ operator }) => !operator.startsWith('2')) ? SILENCE : printed;
}
