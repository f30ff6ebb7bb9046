import { ANY, type Word } from '../../words/word.ts';
import { checkNumber, HIDDEN_COMMAND, variableName } from './arithmetic.ts';
import { expandValue } from './expand.ts';
import type { TestExpression } from './parse.ts';
import type { BashShell } from './shell.ts';

const COMPARES_NUMBERS = /^-(eq|ne|lt|le|gt|ge)$/;

/** `[[ … ]]` does nothing itself, but expands its words and evaluates some of them. */
export function evaluateTest(shell: BashShell, node: TestExpression): void {
  switch (node.type) {
    case 'TestUnary': {
      const operand = shell.traced(expandValue(shell, node.operand));
      if (node.operator === '-v' || node.operator === '-R') variableName(shell, operand);
      break;
    }
    case 'TestBinary':
      for (const side of [node.left, node.right]) {
        const value = shell.traced(expandValue(shell, side));
        if (COMPARES_NUMBERS.test(node.operator)) checkNumber(shell, value, side.text);
        else if (HIDDEN_COMMAND.test(value.text)) shell.blindSpot(side.text);
        if (node.operator === '=~' && value.taint) keepMatch(shell, value);
      }
      break;
    case 'TestLogical':
      for (const operand of node.operands) shell.maybe(() => evaluateTest(shell, operand));
      break;
    case 'TestNot':
      evaluateTest(shell, node.operand);
      break;
    case 'TestGroup':
      evaluateTest(shell, node.expression);
  }
}

/** The shell keeps what matched in variables, and so a secret or a download lives on in them. */
function keepMatch(shell: BashShell, { taint }: Word): void {
  for (const name of shell.isZsh ? ['MATCH', 'match'] : ['BASH_REMATCH']) {
    shell.state.set(name, { elements: [{ text: ANY, source: `$${name}`, taint, splits: true }] });
  }
}
