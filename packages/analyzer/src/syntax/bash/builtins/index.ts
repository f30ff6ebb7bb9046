import { concealed } from '../../../claims.ts';
import { getopts, set, shift } from './arguments.ts';
import { type Builtin, SILENT } from './builtin.ts';
import { alias, evaluate, leaveFunction, shopt, source, trap } from './code.ts';
import { declare, local, unset } from './declaring.ts';
import { cd, popd, pushd } from './directories.ts';
import { evaluateExpressions, printf, test } from './evaluating.ts';
import { read } from './reading.ts';

const TABLE: Readonly<Record<string, Builtin>> = {
  'cd chdir': cd,
  pushd,
  popd,
  'export declare typeset readonly': declare,
  local,
  'read mapfile readarray': read,
  'source .': source,
  'test [': test,
  'shopt setopt unsetopt': shopt,
  eval: evaluate,
  let: evaluateExpressions,
  return: leaveFunction,
  alias,
  getopts,
  printf,
  set,
  shift,
  trap,
  unset,
  wait: (args) => (args.some(({ text }) => /^-\w*p/.test(text)) ? concealed('blind-spot', 'wait -p') : SILENT),
  'exit break continue unalias': () => SILENT,
  // These can make a later name mean another program.
  'hash enable': (args, _, name) =>
    args.some(({ text }) => /^-.*[pfn]|=/.test(text)) ? concealed('program-name', name) : [],
};

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries(TABLE).flatMap(([names, builtin]) => names.split(' ').map((name) => [name, builtin] as const)),
);
