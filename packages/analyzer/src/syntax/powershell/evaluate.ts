import { unknown } from '../../claims.ts';
import { isPlainType } from '../../programs/windows/dotnet.ts';
import { taintOf } from '../../words/taint.ts';
import { ANY, TOKEN } from '../../words/word.ts';
import { forEach, pipeThrough } from './blocks.ts';
import { evaluateMember } from './members.ts';
import { runPipeline } from './pipelines.ts';
import type { PowerShell } from './shell.ts';
import type { PowerShellNode } from './tree.ts';
import { collected, derived, isData, joined, type PowerShellValue, someOf } from './values.ts';

type NodeOf<Type extends PowerShellNode['type']> = Extract<PowerShellNode, { type: Type }>;

const NUMBER: PowerShellValue = [{ text: TOKEN, kind: 'number' }];
const COMPARISON = /^(!|-not|-and|-or|-xor|-[ci]?(eq|ne|gt|ge|lt|le|(not)?(like|match|contains|in))|-is(not)?)$/;

/** Records what a piece of PowerShell does, and returns what it yields. */
export function evaluate(shell: PowerShell, node: PowerShellNode): PowerShellValue {
  shell.origin.trace.spend(1 / 8);
  const each = (nodes: readonly PowerShellNode[]): PowerShellValue[] => nodes.map((child) => evaluate(shell, child));
  switch (node.type) {
    case 'text':
      return [{ text: node.text, kind: node.isNumber ? 'number' : 'data' }];
    case 'template':
      return [joined(each(node.parts))];
    case 'variable':
      return shell.variable(node.name);
    case 'list':
      return collected(each(node.items)).map((item) => ({ ...item, isListed: true }));
    case 'statements':
      return collected(node.body.map((statement) => settled(shell, statement)));
    case 'table':
      return table(shell, each(node.entries).flat());
    case 'type':
      // Converting text to a type calls its constructor, which may open a file.
      if (!isPlainType(node.name)) shell.record(unknown('code', `[${node.name}]`));
      return [{ text: ANY }];
    case 'cast':
      return cast(shell, node);
    case 'operation':
      return operate(shell, node);
    case 'index': {
      const [target = [], index = []] = each([node.target, node.index]);
      return target.length > 0 && target.every(({ kind }) => kind === 'file')
        ? someOf(target)
        : derived([...target, ...derived(index, 'data')]);
    }
    case 'member':
      return evaluateMember(shell, node);
    case 'assignment':
      return assignment(shell, node);
    case 'pipeline':
      return runPipeline(shell, node.stages);
    case 'command':
      return runPipeline(shell, [{ node, redirects: [] }]);
    case 'chain':
      return chain(shell, node);
    case 'branches':
      return unsure(node.branches.map((branch) => shell.maybe(() => evaluate(shell, branch))));
    case 'loop': {
      const run = (): PowerShellValue => evaluate(shell, node.body);
      return node.each
        ? forEach(shell, node.each.name, evaluate(shell, node.each.of), run)
        : someOf(shell.repeatedly(run));
    }
    case 'block':
      shell.unrun.add(node);
      return [{ text: ANY, source: '{…}', block: node }];
    case 'function':
      shell.unrun.add(node.block);
      shell.functions.set(node.name, [...new Set([...(shell.functions.get(node.name) ?? []), node.block])]);
      return [];
  }
}

function settled(shell: PowerShell, statement: PowerShellNode): PowerShellValue {
  const value = evaluate(shell, statement);
  shell.settleCd();
  return statement.type === 'assignment' ? [] : value;
}

/** A script block in a table, such as a calculated property, may run at once or at any later time. */
function table(shell: PowerShell, entries: PowerShellValue): PowerShellValue {
  for (const { block } of entries) {
    if (!block) continue;
    pipeThrough(shell, block, [{ text: ANY }]);
    shell.unrun.add(block);
  }
  return derived(entries);
}

function unsure(values: readonly PowerShellValue[]): PowerShellValue {
  return someOf(collected(values));
}

function chain(shell: PowerShell, { operators, pipelines: [first, ...rest] }: NodeOf<'chain'>): PowerShellValue {
  const output = first ? evaluate(shell, first) : [];
  const later = shell.maybe(() =>
    rest.map((pipeline, index) => {
      if (operators[index] === '||') shell.settleCd();
      return operators.includes('||') ? shell.maybe(() => evaluate(shell, pipeline)) : evaluate(shell, pipeline);
    }),
  );
  return unsure([output, ...later]);
}

function cast(shell: PowerShell, { name, operand }: NodeOf<'cast'>): PowerShellValue {
  evaluate(shell, { type: 'type', name });
  const value = evaluate(shell, operand);
  if (name === 'ref' && operand.type === 'variable') shell.assign(operand.name, [{ text: ANY }]);
  if (name === 'void') return [];
  if (name === 'string') return [joined([value])];
  if (/^io\.(file|directory)info$/.test(name)) return value.map((item) => ({ ...item, kind: 'file' }));
  return /^(bool|int\d*|long|double)$/.test(name) ? NUMBER : derived(value);
}

function operate(shell: PowerShell, { operators, operands }: NodeOf<'operation'>): PowerShellValue {
  const values = operands.map((operand, index) => {
    if (operand.type === 'type' && operators[index - 1]?.startsWith('-is')) return [];
    return shell.maybe(() => evaluate(shell, operand));
  });
  const items = collected(values);
  if (operators.some((operator) => operator.endsWith('match'))) shell.assign('matches', derived(items, 'data'));
  if (operators.every((operator) => operator === '+') && values.length > 1) return sum(values);
  if (items.every(({ kind }) => kind === 'number') && items.length > 0) return NUMBER;
  // With a collection on its left, a comparison yields the items that pass.
  const isTest = operators.every((operator) => COMPARISON.test(operator)) && !items.some(({ isListed }) => isListed);
  if (isTest && taintOf(items)?.secret?.startsWith('$')) return NUMBER;
  return derived(items, /(replace|split|join|-f)$/.test(operators.at(-1) ?? '') ? 'data' : undefined);
}

/** The left side decides whether `+` joins text, adds numbers or extends a list. */
function sum(values: readonly PowerShellValue[]): PowerShellValue {
  const [left = []] = values;
  const [first] = left;
  if (!first || left.length > 1 || first.isListed) return first ? collected(values) : derived(collected(values));
  if (first.kind === 'number') return NUMBER;
  return first.kind === 'data' ? [joined(values)] : derived(collected(values));
}

function assignment(shell: PowerShell, { target, operator, value: source }: NodeOf<'assignment'>): PowerShellValue {
  const given = source.type === 'assignment' ? assignment(shell, source) : evaluate(shell, source);
  const values = operator === '=' ? [given] : [evaluate(shell, target), given];
  const isCounted = values.flat().every(({ kind }) => kind === 'number');
  const value =
    operator === '=' ? given : operator === '+=' ? sum(values) : isCounted ? NUMBER : derived(values.flat());
  store(shell, target, value);
  return value;
}

function store(shell: PowerShell, target: PowerShellNode, value: PowerShellValue): void {
  if (target.type === 'variable') shell.assign(target.name, value);
  else if (target.type === 'list') for (const item of target.items) store(shell, item, derived(value));
  else if (target.type === 'cast') {
    evaluate(shell, { type: 'type', name: target.name });
    store(shell, target.operand, target.name === 'string' ? [joined([value])] : derived(value));
  } else if (target.type === 'member' && target.target.type === 'type' && target.target.name === 'console') return;
  else {
    // Setting a property of a file, a process or the engine changes that thing.
    const holder =
      target.type === 'index' || target.type === 'member' ? evaluate(shell, target.target) : [{ text: ANY }];
    if (target.type === 'index') evaluate(shell, target.index);
    if (target.type === 'member') evaluate(shell, target.name);
    if (holder.some(({ source }) => /^\$(\w+:)?PSDefault/i.test(source ?? '')))
      shell.assign('PSDefaultParameterValues', []);
    if (!isData(holder)) shell.record(unknown('code', 'a change to an object'));
    shell.changeCollections(value);
  }
}
