import { type Claims, traces, unknown } from '../../../claims.ts';
import { taintOf } from '../../../words/taint.ts';
import { ANY, hasMarker, startsUnknown, TOKEN } from '../../../words/word.ts';
import { variableName } from '../arithmetic.ts';
import { type Builtin, SILENT } from './builtin.ts';

import { ENVIRONMENT } from './declaring.ts';

export const set: Builtin = (args, shell) => {
  if (args.length === 0) return ENVIRONMENT;
  const claims: Claims[] = [SILENT];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? { text: '' };
    if (!/^[-+][A-Za-z]+$/.test(word.text)) {
      shell.state.set('@', { elements: args.slice(/^--?$/.test(word.text) ? index + 1 : index) });
      if (startsUnknown(word.text)) claims.push(unknown('word', word));
      break;
    }
    const long = word.text.endsWith('o') ? args[++index]?.text : undefined;
    const isOn = word.text.startsWith('-');
    if (word.text.includes('e') || long === 'errexit') shell.options.errexit = isOn && shell.inside.uncertain === 0;
    if (isOn && (word.text.includes('a') || long === 'allexport')) shell.options.allexport = true;
    if ((word.text.includes('x') || long === 'xtrace') && (isOn || shell.inside.uncertain === 0))
      claims.push(traces(isOn));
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

export const getopts: Builtin = ([, name], shell) => {
  for (const variable of [name && variableName(shell, name), 'OPTARG'])
    if (variable) shell.assign(variable, [{ text: ANY }]);
  shell.assign('OPTIND', [{ text: TOKEN }]);
  return SILENT;
};
