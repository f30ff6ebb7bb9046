import { concealed, unknown } from '../../claims.ts';
import { Step } from '../../machine/step.ts';
import { cmdletMismatch } from '../../platform/mismatch.ts';
import { type Bound, bind, type GivenArgument } from '../../programs/windows/cmdlets/binding.ts';
import type { Cmdlet } from '../../programs/windows/cmdlets/cmdlet.ts';
import { findCmdlet } from '../../programs/windows/cmdlets/index.ts';
import { pathsIn } from '../../programs/windows/cmdlets/providers.ts';
import { ANY, literal } from '../../words/word.ts';
import { callBlock, pipeThrough } from './blocks.ts';
import { evaluate } from './evaluate.ts';
import { callMethod, property } from './members.ts';
import { nativeWords, runNative } from './natives.ts';
import type { PowerShell } from './shell.ts';
import type { CommandNode } from './tree.ts';
import {
  collected,
  derived,
  fromStream,
  isData,
  joined,
  oneOf,
  type PowerShellObject,
  type PowerShellValue,
  someOf,
  toStream,
} from './values.ts';

const SETS_VARIABLE = [
  'OutVariable',
  'ErrorVariable',
  'WarningVariable',
  'InformationVariable',
  'PipelineVariable',
  'Variable',
];
/** `ForEach-Object Name` reads a property, or calls the method of that name. */
const PROPERTY =
  /^(\w*(name|path|time|count|length|number|id)|line|value|extension|matches|groups|key|version|status)$/i;

/** Without `input`, nothing is piped in. */
export function runCommand(shell: PowerShell, node: CommandNode, input: PowerShellValue | undefined): PowerShellValue {
  const named = evaluate(shell, node.name);
  const args = node.args.map(({ value, ...rest }) => ({ ...rest, value: value && evaluate(shell, value) }));
  shell.pointAt(node.span);
  const block = named.length === 1 ? named[0]?.block : undefined;
  if (block) return callBlock(shell, block, args, input ?? []);
  const name = joined([named]);
  const moved = /^cd(\.\.|\\|~)$|^([a-z]:)$/i.exec(name.text);
  if (moved) return runCommand(shell, setLocation(moved[1] ?? `${moved[2]}/${ANY}`, node), undefined);
  const functions = shell.functions.get(name.text.toLowerCase()) ?? [];
  const outputs = functions.map((body) => callBlock(shell, body, args, input ?? []));
  const { context, knowledge } = shell.origin.trace;
  const cmdlet = findCmdlet(name.text, args, context.os);
  // Whether a function hides a real command depends on more than can be seen here, so both are judged.
  if (functions.length > 0 && !cmdlet && !knowledge.program(name.text.toLowerCase())) return someOf(collected(outputs));
  shell.pointAt(node.span);
  const output = cmdlet ? runCmdlet(shell, cmdlet, name, args, input) : runNative(shell, name, args, input);
  return functions.length > 0 ? someOf(collected([...outputs, output])) : output;
}

/** `cd..`, `cd\` and `D:` are functions that PowerShell defines. */
function setLocation(text: string, node: CommandNode): CommandNode {
  return {
    ...node,
    name: { type: 'text', text: 'Set-Location' },
    args: [{ source: text, value: { type: 'text', text } }],
  };
}

function runCmdlet(
  shell: PowerShell,
  cmdlet: Cmdlet,
  name: PowerShellObject,
  args: readonly GivenArgument[],
  piped: PowerShellValue | undefined,
): PowerShellValue {
  const bound = bind(cmdlet, args, piped);
  const { span } = shell;
  const input: PowerShellValue = bound.input;
  const words = nativeWords(args, shell);
  const [callSite] = shell.callSites();
  const mismatch = callSite && cmdletMismatch(name.text, words, bound.faults.length > 0, callSite);
  if (mismatch) {
    shell.record(mismatch);
    // What was meant is judged too, in case that is worse.
    if (bound.faults.length > 0) runNative(shell, name, args, piped);
  }
  for (const variable of SETS_VARIABLE.flatMap(bound.get))
    shell.assign(variable.text.replace(/^\+/, ''), derived([...input, { text: ANY }]));
  const given = args.flatMap(({ value }) => value ?? []) as PowerShellValue;
  const fromBlocks = given.flatMap(({ block }) => (block ? pipeThrough(shell, block, input) : []));
  shell.span = span;

  const steps = (): PowerShellValue[] =>
    shell.callSites(piped ? toStream(piped) : undefined).map((each) => {
      const step = new Step(each, cmdlet.name, '', words);
      if (!cmdlet.isOpen) step.apply(bound.faults.map((fault) => unknown('option', fault)));
      if (!bound.isDryRun) step.applyCall((call) => cmdlet.effects?.(bound, call));
      const isPlain = cmdlet.yields === 'data' || (piped !== undefined && isData(piped));
      return fromStream(step.finish(), cmdlet.yields === 'files' ? 'file' : isPlain ? 'data' : undefined);
    });
  const outputs = cmdlet.name === 'Invoke-Expression' ? shell.sharing(steps) : steps();
  return onShell(shell, cmdlet, bound, fromBlocks) ?? oneOf(outputs);
}

/** The cmdlets that work on the shell itself, or on the objects in the pipeline. */
function onShell(
  shell: PowerShell,
  { name, yields }: Cmdlet,
  bound: Bound,
  fromBlocks: PowerShellValue,
): PowerShellValue | undefined {
  const input: PowerShellValue = bound.input;
  if (yields === 'input') return someOf(input);
  switch (name) {
    case 'Set-Location':
    case 'Push-Location':
      changeLocation(shell, bound);
      return [];
    case 'Pop-Location':
      shell.goBack();
      return [];
    case 'Write-Output':
      return input;
    case 'Select-Object':
      if (bound.has('ExpandProperty'))
        return someOf(property(shell, input, literal(bound.get('ExpandProperty')[0])?.toLowerCase()));
      return bound.has('Property') ? derived([...input, ...fromBlocks]) : someOf(input);
    case 'ForEach-Object':
      return memberOfEach(shell, bound) ?? fromBlocks;
    default:
      return undefined;
  }
}

function memberOfEach(shell: PowerShell, bound: Bound): PowerShellValue | undefined {
  const given: PowerShellValue = ['Process', 'MemberName', 'Begin', 'End', 'Parallel'].flatMap(bound.get);
  const member = given.find(({ block }) => !block);
  if (!member) return undefined;
  if (!/^\w+$/.test(member.text)) shell.record(concealed('code', member));
  if (PROPERTY.test(member.text) && !/^(set|delete|remove)/i.test(member.text))
    return property(shell, bound.input, member.text.toLowerCase());
  const args = [...given.filter((item) => item !== member), ...bound.get('ArgumentList')];
  return callMethod(
    shell,
    bound.input,
    member.text,
    args.map((item) => [item]),
  );
}

function changeLocation(shell: PowerShell, bound: Bound): void {
  const [target = { text: '~' }, ...more] = bound.paths;
  let destination = { text: ANY };
  const claims = pathsIn([target], shell.origin.trace.context, 'enter', (path) => {
    if (more.length === 0 && !/^[-+]$/.test(path.text)) destination = path;
    return undefined;
  });
  shell.record(claims);
  shell.changeDirectory(destination);
}
