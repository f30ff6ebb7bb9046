import { invoke, Step } from '../../machine/step.ts';
import { mismatch } from '../../platform/mismatch.ts';
import { concat, SILENCE, type Stream, someLines } from '../../words/stream.ts';
import type { Word } from '../../words/word.ts';
import { assign } from './assignments.ts';
import { expandBraces } from './braces.ts';
import { BUILTINS } from './builtins/index.ts';
import { expandValue, expandWord } from './expand.ts';
import { callFunction } from './functions.ts';
import type { Command, CommandArgument } from './parse.ts';
import { withRedirects } from './redirects.ts';
import type { BashShell } from './shell.ts';
import { feedingSinks } from './substitutions.ts';

/** Words that only say how the command after them is looked up. */
const LOOKUPS = new Set(['command', 'builtin', 'exec', 'noglob', 'nocorrect']);

export function runCommand(shell: BashShell, node: Command): Stream {
  const { span, state } = shell;
  const sinks = shell.sinks.length;
  const words = node.name ? expandWord(shell, node.name) : [];
  const mayBeRefused = words[0]?.text === 'local' && shell.frames.length === 0;
  for (const argument of node.args) {
    const expanded = mayBeRefused ? expandIfAccepted(shell, argument, words) : expandArgument(shell, argument, words);
    for (const word of expanded) words.push(word);
  }
  shell.span = span;
  if (node.prefix.length === 0 && node.redirects.length === 0)
    return feedingSinks(shell, sinks, dispatch(shell, words));

  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const before = words.length > 0 ? assignments.map(({ name }) => [name, state.get(name)] as const) : [];
  for (const assignment of assignments) assign(shell, assignment, words.length > 0);
  const output = withRedirects(shell, node.redirects, () => feedingSinks(shell, sinks, dispatch(shell, words)), words);
  for (const [name, binding] of before) state.set(name, binding);
  return output;
}

function expandIfAccepted(shell: BashShell, argument: CommandArgument, before: readonly Word[]): Word[] {
  return shell.maybe(() => expandArgument(shell, argument, before));
}

/** `export` and its kin take assignments as arguments. */
function expandArgument(shell: BashShell, argument: CommandArgument, before: readonly Word[]): Word[] {
  if (argument.type === 'Word') return expandWord(shell, argument);
  // Here, unlike in a plain assignment, bash expands braces, and the last word wins.
  if (argument.value.type === 'Word' && expandBraces(argument.value) !== undefined) shell.blindSpot(argument.text);
  if (argument.value.type === 'ArrayValue' || argument.index || argument.append) {
    const isLocal = /^(local|declare|typeset)$/.test(before[0]?.text ?? '') && !/^-.*g/.test(before[1]?.text ?? '');
    // A new local variable has nothing to append to.
    if (isLocal && shell.makeLocal(argument.name)) shell.assign(argument.name, []);
    assign(shell, argument, false);
    return [{ text: argument.name }];
  }
  const value = expandValue(shell, argument.value);
  return [{ ...value, text: `${argument.name}=${value.text}` }];
}

function dispatch(shell: BashShell, words: readonly Word[]): Stream {
  const name = words[0]?.text;
  // With no command, zsh prints its input; `$(<file)` does so in bash too.
  if (name === undefined) return shell.stdin.file === undefined ? SILENCE : shell.stdin;
  const definition = shell.functions.get(name);
  if (!definition) return runOutsideFunctions(shell, words);
  const output = callFunction(shell, name, definition, words.slice(1));
  // Whether a function hides a real program depends on more than can be seen here, so both are judged.
  const mayBeProgram = !definition.certain || shell.origin.trace.knowledge.program(name) !== undefined;
  return mayBeProgram ? someLines(concat(output, runOutsideFunctions(shell, words))) : output;
}

function runOutsideFunctions(shell: BashShell, words: readonly Word[]): Stream {
  let start = 0;
  while (LOOKUPS.has(words[start]?.text ?? '') && !/^-[^-p]/.test(words[start + 1]?.text ?? '')) {
    start += /^-[-p]$/.test(words[start + 1]?.text ?? '') ? 2 : 1;
  }
  const command = start === 0 ? words : words.slice(start);
  const name = command[0]?.text ?? '';
  const builtin = BUILTINS.get(name);
  const callSites = shell.callSites();
  const args = command.slice(1);
  const claims = builtin?.(args, shell, name);
  let output = SILENCE;
  for (const callSite of callSites) {
    let printed: Stream;
    if (claims) {
      const step = new Step(callSite, name, '', args);
      step.apply(claims);
      step.apply(mismatch(name, args, callSite));
      printed = step.finish();
    } else printed = invoke(command, callSite);
    output = output === SILENCE || output.text === printed.text ? printed : someLines(concat(output, printed));
  }
  return output;
}
