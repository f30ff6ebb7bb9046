import { taintOf } from '../../../words/taint.ts';
import { ANY, startsUnknown, TOKEN, withText } from '../../../words/word.ts';
import { checkNumber, variableName } from '../arithmetic.ts';
import { type Builtin, SILENT } from './builtin.ts';

// These evaluate an expression or a variable's name that they are given.

export const evaluateExpressions: Builtin = (args, shell) => {
  for (const word of args) {
    const [, name, operator, rest = ''] = /^([A-Za-z_]\w*)([-+*/]?=|\+\+|--)(.*)$/s.exec(word.text) ?? [];
    checkNumber(
      shell,
      { text: name === undefined ? word.text : `${operator === '=' ? '' : name} ${rest}` },
      `let ${word.source ?? word.text}`,
    );
    if (name !== undefined) shell.assign(name, [{ text: TOKEN }]);
  }
  return SILENT;
};

export const printf: Builtin = (args, shell) => {
  const [first, second] = args;
  if (first && startsUnknown(first.text) && args.length > 1) shell.blindSpot(first);
  if (!first?.text.startsWith('-v')) return undefined;
  const name = variableName(shell, first.text === '-v' && second ? second : withText(first, first.text.slice(2)));
  if (name !== undefined) shell.assign(name, [{ text: ANY, taint: taintOf(args) }]);
  return SILENT;
};

export const test: Builtin = (args, shell) => {
  for (const [index, word] of args.entries())
    if (/^-[vR]$/.test(args[index - 1]?.text ?? '')) variableName(shell, word);
  return SILENT;
};
