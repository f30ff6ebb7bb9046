import { TOKEN, type Word } from '../../words/word.ts';
import { addParts, expandValue } from './expand.ts';
import { FieldSplitter } from './fields.ts';
import type { ArithmeticExpression, WordNode } from './parse.ts';
import type { BashShell } from './shell.ts';
import { substituteCommand } from './substitutions.ts';

// bash evaluates the value of each name in an expression as a further expression, and a subscript in one can run a
// command. So arithmetic is understood only where everything in it is known to be a number.

export const HIDDEN_COMMAND = /\$\(|`/;
const NAME = /^[A-Za-z_]\w*$/;
const NUMERIC = new RegExp(`^(0[xX][\\da-fA-F]+|[\\d${TOKEN}\\s+*/%()<>&|^~!?:.#-]*)$`);
const ASSIGNS = /^([-+*/%&|^]|<<|>>)?=$|^\+\+$|^--$/;

/** `written` is the whole expression, for when the parser made nothing of it. */
export function evaluateArithmetic(shell: BashShell, expression: ArithmeticExpression | undefined, written = ''): void {
  if (!expression) {
    if (written.trim() !== '') shell.blindSpot(written);
    return;
  }
  const commandsWritten = written.split(HIDDEN_COMMAND).length - 1;
  const commandsSeen = evaluate(shell, expression);
  // The parser stops quietly at what it cannot read.
  if (commandsWritten > 0 && commandsSeen === 0 && !written.includes('$((')) shell.blindSpot(written);
}

/** Returns how many parts that can run a command it came across. */
function evaluate(shell: BashShell, node: ArithmeticExpression): number {
  switch (node.type) {
    case 'ArithmeticWord': {
      const fields = new FieldSplitter(shell, node.value, 'whole');
      if (node.parts) addParts(shell, node.parts, fields, true);
      else fields.addText(node.value.replace(/^\$(?=[A-Za-z_])/, '').replace(/^\$[#?$]$/, TOKEN));
      checkNumber(shell, fields.finish()[0] ?? { text: '' }, node.value);
      return node.parts ? 1 : 0;
    }
    case 'ArithmeticCommandExpansion':
      checkNumber(shell, substituteCommand(shell, node), node.text);
      return 1;
    case 'ArithmeticGroup':
      return evaluate(shell, node.expression);
    case 'ArithmeticTernary':
      return [node.test, node.consequent, node.alternate].reduce(
        (sum, each) => sum + shell.maybe(() => evaluate(shell, each)),
        0,
      );
    case 'ArithmeticUnary':
      return evaluate(shell, node.operand) + store(shell, node.operator, node.operand);
    case 'ArithmeticBinary': {
      const onlyStores = node.operator === '=' && node.left.type === 'ArithmeticWord' && NAME.test(node.left.value);
      const left = onlyStores ? 0 : evaluate(shell, node.left);
      const isSkippable = node.operator === '&&' || node.operator === '||';
      const right = isSkippable ? shell.maybe(() => evaluate(shell, node.right)) : evaluate(shell, node.right);
      return left + right + store(shell, node.operator, node.left);
    }
  }
}

function store(shell: BashShell, operator: string, target: ArithmeticExpression): 0 {
  if (ASSIGNS.test(operator) && target.type === 'ArithmeticWord') shell.assign(target.value, [{ text: TOKEN }]);
  return 0;
}

/** For text that bash will evaluate as an expression. */
export function checkNumber(shell: BashShell, { text }: Word, written: string): void {
  const resolved = text.replace(/(?<![\w#])[A-Za-z_]\w*/g, (name) =>
    shell.state
      .elementsOf(name)
      .map((word) => word.text)
      .join(' '),
  );
  if (!NUMERIC.test(resolved)) shell.blindSpot(written);
}

export function checkSubscript(shell: BashShell, name: string, index: WordNode): void {
  const value = expandValue(shell, index);
  if (!shell.associativeArrays.has(name)) checkNumber(shell, value, `${name}[${index.text}]`);
  else if (HIDDEN_COMMAND.test(value.text)) shell.blindSpot(`${name}[${index.text}]`);
}

/** The name that a builtin is given to set or test. With a subscript, bash would evaluate that too. */
export function variableName(shell: BashShell, word: Word): string | undefined {
  if (NAME.test(word.text)) return word.text;
  shell.blindSpot(word);
  return undefined;
}
