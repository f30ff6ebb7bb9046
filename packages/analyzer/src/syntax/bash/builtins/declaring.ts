import { type Claims, secret } from '../../../claims.ts';
import { taintOf } from '../../../words/taint.ts';
import { ANY, type Word, withText } from '../../../words/word.ts';
import { variableName } from '../arithmetic.ts';
import type { BashShell } from '../shell.ts';
import { type Builtin, SILENT, splitOptions } from './builtin.ts';

export const ENVIRONMENT = secret('show', 'the environment');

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
  const attributes: Attributes = {
    local: name !== 'export' && name !== 'readonly' && !letters.includes('g'),
    exported: (name === 'export' && !letters.includes('n')) || letters.includes('x'),
    readOnly: name === 'readonly' || letters.includes('r'),
    withdrawn: name === 'export' ? letters.includes('n') : args.some(({ text }) => text.startsWith('+')),
    array: /[aA]/.exec(letters)?.[0],
  };
  for (const operand of operands) declareOne(shell, operand, attributes);
  return SILENT;
};

interface Attributes {
  readonly local: boolean;
  readonly exported: boolean;
  readonly readOnly: boolean;
  /** An attribute is taken away, so what a child process sees is no longer known. */
  readonly withdrawn: boolean;
  readonly array: string | undefined;
}

function declareOne(
  shell: BashShell,
  operand: Word,
  { local, exported, readOnly, withdrawn, array }: Attributes,
): void {
  const { state } = shell;
  const equals = operand.text.indexOf('=');
  const name = variableName(shell, equals < 0 ? operand : withText(operand, operand.text.slice(0, equals)));
  if (name === undefined) return;
  const value = equals < 0 ? undefined : withText(operand, operand.text.slice(equals + 1));
  // Given as text, an array's elements are expanded a second time.
  if (value && (array || /^\(.*\)$/s.test(value.text))) shell.blindSpot(operand);
  if (array === 'A') shell.associativeArrays.add(name);

  const startsEmpty = local && shell.makeLocal(name);
  const elements = value ? [value] : startsEmpty ? [{ text: '' }] : state.get(name)?.elements;
  if (elements) shell.assign(name, elements, exported);
  else if (exported) state.set(name, { elements: state.elementsOf(name), exported });
  if (readOnly) state.set(name, { ...state.get(name), elements: state.elementsOf(name), special: true });
  if (withdrawn) state.set(name, { elements: [{ text: ANY, taint: taintOf(state.elementsOf(name)) }] });
}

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
