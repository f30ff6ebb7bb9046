import { type Claims, secret, unknown } from '../../../claims.ts';
import { linesOf } from '../../../words/stream.ts';
import { taintOf } from '../../../words/taint.ts';
import { ANY, hasMarker, TOKEN, type Word, withText } from '../../../words/word.ts';
import { checkNumber, variableName } from '../arithmetic.ts';
import { type Builtin, SILENT, splitOptions } from './builtin.ts';

const ENVIRONMENT = secret('show', 'the environment');

/** Outside a function, bash refuses `local` and zsh accepts it. */
export const local: Builtin = (args, shell, name) =>
  shell.frames.length > 0 ? declare(args, shell, name) : shell.maybe(() => declare(args, shell, name));

export const declare: Builtin = (args, shell, name) => {
  const { letters, operands } = splitOptions(args);
  if (/[fF]/.test(letters)) return [];
  if (operands.length === 0) return name === 'local' ? [] : ENVIRONMENT;
  if (letters.includes('p')) return operands.map(({ text }) => showIfSecret(shell.state.elementsOf(text)));
  // A name reference or an integer evaluates whatever is assigned to it later.
  if (/[^aAgrx]/.test(name === 'export' ? letters.replace('n', '') : letters)) shell.blindSpot(`${name} -${letters}`);
  const isLocal = name !== 'export' && name !== 'readonly' && !letters.includes('g');
  for (const operand of operands) {
    const equals = operand.text.indexOf('=');
    const variable = variableName(shell, equals < 0 ? operand : withText(operand, operand.text.slice(0, equals)));
    if (variable === undefined) continue;
    const frame = isLocal ? shell.frames.at(-1) : undefined;
    if (frame && !frame.hidden.has(variable)) frame.hidden.set(variable, shell.state.get(variable));
    if (letters.includes('A')) shell.associativeArrays.add(variable);
    const value = equals < 0 ? undefined : withText(operand, operand.text.slice(equals + 1));
    // Given as text, an array's elements are expanded a second time.
    if (value && (/[aA]/.test(letters) || /^\(.*\)$/s.test(value.text))) shell.blindSpot(operand);
    const isExported = (name === 'export' && !letters.includes('n')) || letters.includes('x');
    const isNewLocal = frame && operand.source?.includes('=') !== true;
    const kept = isNewLocal ? [{ text: '' }] : shell.state.get(variable)?.elements;
    const elements = value ? [value] : kept;
    if (elements) shell.assign(variable, elements, isExported);
    const isFrozen = name === 'readonly' || letters.includes('r');
    const isHidden = name === 'export' ? letters.includes('n') : args.some(({ text }) => text.startsWith('+'));
    if (isFrozen)
      shell.state.set(variable, {
        ...shell.state.get(variable),
        elements: shell.state.elementsOf(variable),
        special: true,
      });
    if (isHidden)
      shell.state.set(variable, { elements: [{ text: ANY, taint: taintOf(shell.state.elementsOf(variable)) }] });
  }
  return SILENT;
};

function showIfSecret(values: readonly Word[]): Claims {
  const name = taintOf(values)?.secret;
  return name !== undefined && secret('show', name);
}

export const unset: Builtin = (args, shell) => {
  const { letters, operands } = splitOptions(args);
  for (const operand of operands) {
    const definition = shell.functions.get(operand.text);
    if (definition) definition.certain = false;
    const name = letters.includes('f') ? undefined : variableName(shell, operand);
    if (name === 'IFS') shell.state.set(name, undefined);
    else if (name !== undefined && (name === 'PATH' || shell.state.get(name)?.special))
      shell.assign(name, [{ text: ANY }]);
    else if (name !== undefined) shell.state.set(name, { elements: [{ text: name === 'HOME' ? ANY : '' }] });
  }
  return SILENT;
};

const READ_TAKES_VALUE = /^-[A-Za-z]*[dinNptu]$/;

export const read: Builtin = (args, shell, name) => {
  const names: Word[] = [];
  let isWholeLine = name === 'read';
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? { text: '' };
    if (!word.text.startsWith('-')) names.push(word);
    else if (name !== 'read' && word.text.includes('C')) return unknown('option', word);
    else if (READ_TAKES_VALUE.test(word.text) && (name === 'read' || !word.text.endsWith('t'))) {
      isWholeLine &&= /[pt]$/.test(word.text) || (word.text.endsWith('d') && args[index + 1]?.text === '');
      index++;
    } else isWholeLine &&= /^-[rs]+$|^-r?d$/.test(word.text);
  }
  const lines = linesOf(shell.stdin);
  const separators = shell.state.get('IFS')?.elements[0]?.text ?? '';
  const isKnown = isWholeLine && names.length < 2 && lines.length === 1 && /^\s*$/.test(separators);
  const line = lines[0]?.text.trim() ?? ANY;
  const value: Word =
    isKnown && !line.includes('\\')
      ? { text: line, maybeEmpty: shell.inside.loop === 0 }
      : { text: ANY, splits: !isWholeLine };
  for (const word of names.length > 0 ? names : [{ text: name === 'read' ? 'REPLY' : 'MAPFILE' }]) {
    const variable = variableName(shell, word);
    if (variable !== undefined)
      shell.assign(variable, [{ ...value, source: `$${variable}`, taint: shell.stdin.taint }]);
  }
  return SILENT;
};

export const set: Builtin = (args, shell) => {
  if (args.length === 0) return ENVIRONMENT;
  const claims: Claims[] = [SILENT];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? { text: '' };
    if (!/^[-+][A-Za-z]+$/.test(word.text)) {
      shell.state.set('@', { elements: args.slice(/^--?$/.test(word.text) ? index + 1 : index) });
      if (word.text.startsWith(ANY)) claims.push(unknown('word', word));
      break;
    }
    const long = word.text.endsWith('o') ? args[++index]?.text : undefined;
    const isOn = word.text.startsWith('-');
    if (word.text.includes('e') || long === 'errexit') shell.options.errexit = isOn && shell.inside.uncertain === 0;
    if (isOn && (word.text.includes('a') || long === 'allexport')) shell.options.allexport = true;
    const isOrdinary =
      /^[-+][aeEuxvoChmT]+$/.test(word.text) &&
      /^(errexit|nounset|pipefail|xtrace|errtrace|verbose|noclobber|allexport|monitor)$/.test(long ?? 'errexit');
    if (!isOrdinary) claims.push(unknown('option', long ?? word));
  }
  return claims;
};

export const shift: Builtin = ([count = { text: '1' }], shell) => {
  const elements = shell.state.elementsOf('@');
  const isKnown =
    /^\d+$/.test(count.text) && !elements.some(({ text }) => hasMarker(text)) && Number(count.text) <= elements.length;
  shell.state.set('@', {
    elements: isKnown ? elements.slice(Number(count.text)) : [{ text: ANY, splits: true, taint: taintOf(elements) }],
  });
  return SILENT;
};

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

export const getopts: Builtin = ([, name], shell) => {
  for (const variable of [name && variableName(shell, name), 'OPTARG'])
    if (variable) shell.assign(variable, [{ text: ANY }]);
  shell.assign('OPTIND', [{ text: TOKEN }]);
  return SILENT;
};

export const printf: Builtin = (args, shell) => {
  const [first, second] = args;
  if (first?.text.startsWith(ANY) && args.length > 1) shell.blindSpot(first);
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
