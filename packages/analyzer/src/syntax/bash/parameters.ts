import { matchesName } from '../../paths/glob.ts';
import { mergeTaint, taintOf } from '../../words/taint.ts';
import { ANY, hasMarker, hasUnknown, joined, TOKEN, type Word } from '../../words/word.ts';
import { checkNumber, checkSubscript, HIDDEN_COMMAND } from './arithmetic.ts';
import { expandValue } from './expand.ts';
import type { ParameterExpansionPart, WordNode } from './parse.ts';
import type { BashShell } from './shell.ts';

const LONGEST_TRIMMED = 1024;

/** The value of `$name`; for `$@`, each argument. */
export function parameter(shell: BashShell, name: string): readonly Word[] {
  const { state } = shell;
  if (name === '@') return state.elementsOf('@');
  if (name === '*') return [joined(state.elementsOf('@'))];
  if (/^[1-9]\d*$/.test(name)) return [elementAt(state.elementsOf('@'), Number(name) - 1, name)];
  if (name === 'BASH_SOURCE') return parameter(shell, '0');
  if (name === 'PWD' && !state.get(name)) return [{ text: state.cwds.length === 1 ? (state.cwds[0] ?? ANY) : ANY }];
  const elements = state.elementsOf(name);
  if (shell.isZsh) return elements;
  return [{ ...(elements[0] ?? { text: '' }), splits: false }];
}

export function expandParameter(shell: BashShell, part: ParameterExpansionPart): readonly Word[] {
  const { parameter: name, prefix, index, operation } = part;
  const isWholeArray = index?.text === '@' || index?.text === '*';
  if (index && !isWholeArray) checkSubscript(shell, name, index);
  // An indirect name may hold a subscript, `@P` runs what it expands, and the rest are another shell's forms.
  const isIndirect = prefix === '!' && !isWholeArray && operation?.type !== 'Names';
  const isPrompt = operation?.type === 'Transform' && operation.operand.text.includes('P');
  if (isIndirect || isPrompt || operation?.type === 'Unknown' || name === '') shell.blindSpot(part.text);

  const values = selected(shell, part, isWholeArray);
  const unknown = [{ text: ANY, taint: taintOf(values), splits: isWholeArray || name === '@' }];
  const operand = (node: WordNode): Word => {
    const value = shell.maybe(() => expandValue(shell, node));
    // Inside double quotes and heredocs, bash expands what looks quoted here.
    if (/['\\]/.test(node.text) && HIDDEN_COMMAND.test(value.text)) shell.blindSpot(part.text);
    return value;
  };
  if (!operation) return prefix === '#' ? [{ text: TOKEN }] : prefix ? unknown : values;
  switch (operation.type) {
    case 'Default':
      return withDefault(shell, name, operation.operator, values, operand(operation.operand));
    case 'Remove': {
      const pattern = operand(operation.operand).text;
      const isPlain = !hasMarker(pattern) && !/[['"\\]/.test(operation.operand.text);
      return isPlain
        ? values.map((value) => ({ ...value, text: trimmed(value.text, operation.operator, pattern) }))
        : unknown;
    }
    case 'Replace':
      operand(operation.pattern);
      return [
        { text: ANY, taint: mergeTaint(taintOf(values), operand(operation.replacement).taint), splits: isWholeArray },
      ];
    case 'Slice':
      for (const bound of [operation.offset, operation.length])
        if (bound) checkNumber(shell, operand(bound), part.text);
      return unknown;
    case 'CaseModification':
      if (operation.operand) operand(operation.operand);
      return unknown;
    default:
      return unknown;
  }
}

function selected(
  shell: BashShell,
  { parameter: name, index }: ParameterExpansionPart,
  isWholeArray: boolean,
): readonly Word[] {
  if (!index || name === 'BASH_SOURCE') return parameter(shell, name);
  const elements = shell.state.elementsOf(name);
  if (isWholeArray) return index.text === '@' ? elements : [joined(elements)];
  const isKnown = /^\d+$/.test(index.text) && !shell.isZsh;
  return [isKnown ? elementAt(elements, Number(index.text), name) : { text: ANY, taint: taintOf(elements) }];
}

/** An unknown or wildcard element may stand for any number of them, and so shifts those after it. */
function elementAt(elements: readonly Word[], position: number, name: string): Word {
  const isShifted = elements
    .slice(0, position + 1)
    .some((word, at) => word.splits || (at < position && hasMarker(word.text)));
  return isShifted ? { text: ANY, source: `$${name}`, taint: taintOf(elements) } : (elements[position] ?? { text: '' });
}

function withDefault(
  shell: BashShell,
  name: string,
  operator: string,
  values: readonly Word[],
  other: Word,
): readonly Word[] {
  const { text, taint, maybeEmpty } = values.length === 1 && values[0] ? values[0] : joined(values);
  if (operator.endsWith('?')) return values.map((value) => ({ ...value, maybeEmpty: false }));
  if (name === 'TMPDIR' && other.text === '/tmp' && !operator.endsWith('+') && !shell.state.get(name)) return [other];
  // Without the colon an empty value counts as set, and empty is not told from unset here.
  const isKnown = !hasUnknown(text) && !maybeEmpty && (text !== '' || operator.startsWith(':'));
  if (operator.endsWith('+'))
    return [isKnown ? { ...other, text: text && other.text } : { text: ANY, taint: other.taint }];
  if (isKnown && text !== '') return values;
  const value = isKnown ? other : { text: ANY, taint: mergeTaint(taint, other.taint) };
  if (operator.endsWith('=')) shell.assign(name, [value]);
  return [value];
}

/** Where the cut would fall in an unknown stretch, the result is unknown. */
function trimmed(text: string, operator: string, pattern: string): string {
  if (text.length > LONGEST_TRIMMED || pattern.length > 64) return ANY;
  const fromStart = operator.startsWith('#');
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 2 ? text.length - step : step;
    const cut = fromStart ? text.slice(0, length) : text.slice(text.length - length);
    const kept = fromStart ? text.slice(length) : text.slice(0, text.length - length);
    if (!matchesName(pattern, cut)) continue;
    const isLastName = operator === '##' && pattern === '*/' && !hasUnknown(kept);
    return isLastName || !hasMarker(operator.length === 2 && pattern.includes('*') ? text : cut) ? kept : ANY;
  }
  return hasMarker(text) ? ANY : text;
}
