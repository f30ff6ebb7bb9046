import { unknown } from '../../claims.ts';
import type { GivenArgument } from '../../programs/windows/cmdlets/binding.ts';
import { ANY } from '../../words/word.ts';
import { evaluate } from './evaluate.ts';
import type { PowerShell } from './shell.ts';
import type { Block, PowerShellNode } from './tree.ts';
import { collected, derived, type PowerShellValue, someOf } from './values.ts';

const MOST_TURNS = 16;

/** Runs code once for each item, or once for all of them when they are many. */
export function forEach(
  shell: PowerShell,
  name: string,
  items: PowerShellValue,
  run: () => PowerShellValue,
): PowerShellValue {
  const turns = items.length === 0 || items.length > MOST_TURNS ? derived(items) : items;
  const outputs = turns.map((item) => {
    const variables = { [name.toLowerCase()]: [{ ...item, maybeEmpty: false, isListed: false }] };
    return shell.repeatedly(() => shell.withVariables(variables, run));
  });
  // The loop's variable outlives the loop.
  if (name !== '_') shell.assign(name, derived(items));
  return someOf(collected(outputs));
}

/** Runs a script block for each item that is piped to it. */
export function pipeThrough(shell: PowerShell, block: Block, items: PowerShellValue): PowerShellValue {
  return forEach(shell, '_', items, () => runBody(shell, block, undefined));
}

/** Calls a function or a script block. Without `args`, they are not known. */
export function callBlock(
  shell: PowerShell,
  block: Block,
  args: readonly GivenArgument[] | undefined,
  input: PowerShellValue,
): PowerShellValue {
  const variables = {
    input,
    _: derived(input),
    args: derived(args?.flatMap(({ value }) => value ?? []) ?? [{ text: ANY }]),
  };
  return shell.maybe(() =>
    shell.withVariables(variables, () => runBody(shell, block, input.length > 0 ? undefined : args)),
  );
}

function runBody(shell: PowerShell, block: Block, args: readonly GivenArgument[] | undefined): PowerShellValue {
  shell.unrun.delete(block);
  if (shell.running.has(block)) {
    shell.record(unknown('code', 'a function that calls itself'));
    return [{ text: ANY }];
  }
  shell.running.add(block);
  const output = shell.withVariables(parameterValues(shell, block, args), () => evaluate(shell, block.body));
  shell.running.delete(block);
  return output;
}

/** Arguments are followed when they are all given by position. */
function parameterValues(
  shell: PowerShell,
  { parameters }: Block,
  args: readonly GivenArgument[] | undefined,
): Record<string, PowerShellValue> {
  const isPlain = args?.every(({ parameter, source }) => parameter === undefined && !source.startsWith('@'));
  const isInOrder = parameters.every((node) => node.type !== 'cast' || node.name !== 'switch');
  const anything = derived([{ text: ANY }, ...(args?.flatMap(({ value }) => value ?? []) ?? [])]);
  return Object.fromEntries(
    parameters.map((node, index) => {
      const fallback = node.type === 'assignment' ? evaluate(shell, node.value) : anything;
      return [variableIn(shell, node), isPlain && isInOrder ? (args?.[index]?.value ?? fallback) : anything];
    }),
  );
}

function variableIn(shell: PowerShell, node: PowerShellNode): string {
  if (node.type === 'assignment') return variableIn(shell, node.target);
  if (node.type !== 'cast') return node.type === 'variable' ? node.name.toLowerCase() : ANY;
  evaluate(shell, { type: 'type', name: node.name });
  return variableIn(shell, node.operand);
}
