import { mergeTaint, taintOf } from '../../words/taint.ts';
import { ANY, type Word } from '../../words/word.ts';
import { checkSubscript } from './arithmetic.ts';
import { expandValue, expandWord } from './expand.ts';
import type { Assignment, WordNode } from './parse.ts';
import type { BashShell } from './shell.ts';

export function assign(shell: BashShell, { name, value, index, append }: Assignment, exported: boolean): void {
  const { span } = shell;
  if (index) checkSubscript(shell, name, index);
  const isArray = value.type === 'ArrayValue';
  const given = isArray
    ? value.elements.flatMap((element) => expandElement(shell, element))
    : [shell.traced(expandValue(shell, value))];
  const before = append || index ? shell.state.elementsOf(name) : [];
  shell.span = span;
  if (index) shell.assign(name, [{ text: ANY, splits: true, taint: taintOf([...before, ...given]) }], exported);
  else if (append && !isArray) shell.assign(name, [joined(before[0], given[0]), ...before.slice(1)], exported);
  else shell.assign(name, [...before, ...given], exported);
}

function expandElement(shell: BashShell, element: WordNode): Word[] {
  const subscript = /^\[(.*)\]\+?=/s.exec(element.text)?.[1];
  if (subscript === undefined) return expandWord(shell, element);
  if (/[$`]/.test(subscript)) shell.blindSpot(element.text);
  return [{ text: ANY, splits: true, taint: expandValue(shell, element).taint }];
}

function joined(first: Word | undefined, second: Word | undefined): Word {
  return { text: (first?.text ?? '') + (second?.text ?? ''), taint: mergeTaint(first?.taint, second?.taint) };
}
