import { unknown } from '../../../claims.ts';
import { linesOf } from '../../../words/stream.ts';
import { ANY, type Word } from '../../../words/word.ts';
import { variableName } from '../arithmetic.ts';
import { type Builtin, SILENT } from './builtin.ts';

const READ_TAKES_VALUE = /^-[A-Za-z]*[dinNptu]$/;

export const read: Builtin = (args, shell, name) => {
  const names: Word[] = [];
  // Without `-t`, mapfile leaves the line end on.
  let isWholeLine = name === 'read' || (args.length <= 2 && args[0]?.text === '-t');
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? { text: '' };
    if (!word.text.startsWith('-')) names.push(word);
    else if (name !== 'read' && word.text.includes('C')) return unknown('option', word);
    else if (READ_TAKES_VALUE.test(word.text) && (name === 'read' || !word.text.endsWith('t'))) {
      isWholeLine &&= /[pt]$/.test(word.text) || (word.text.endsWith('d') && args[index + 1]?.text === '');
      index++;
    } else isWholeLine &&= /^-[rst]+$|^-r?d$/.test(word.text);
  }
  const lines = linesOf(shell.stdin);
  const separators = shell.state.get('IFS')?.elements[0]?.text ?? '';
  const isKnown = isWholeLine && names.length < 2 && lines.length === 1 && /^\s*$/.test(separators);
  const line = lines[0]?.text.trim() ?? ANY;
  const value: Word =
    isKnown && !line.includes('\\')
      ? { text: line, maybeEmpty: shell.inside.loop === 0 || shell.inside.condition === 0 }
      : { text: ANY, splits: !isWholeLine };
  for (const word of names.length > 0 ? names : [{ text: name === 'read' ? 'REPLY' : 'MAPFILE' }]) {
    const variable = variableName(shell, word);
    if (variable !== undefined)
      shell.assign(variable, [{ source: `$${variable}`, taint: shell.stdin.taint, ...value }]);
  }
  return SILENT;
};
