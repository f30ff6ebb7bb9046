import {
  exec,
  flag,
  hasMarker,
  inert,
  literal,
  many,
  prints,
  program,
  read,
  SILENCE,
  secret,
  text,
  unknown,
} from '../../spec/index.ts';
import { isSecretName } from '../../words/variables.ts';

export const doesNothing = program('true false : test [ sleep wait sync disown bg fg clear', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: () => prints(SILENCE),
  examples: { 'sleep 5': [], 'true --anything': [] },
});

export const describes = program(
  'type which whereis whence where whatis apropos help dirs times tty ulimit umask caller compgen',
  {
    syntax: 'no-options',
    operands: { words: many() },
    effects: ({ words }, call) =>
      call.program === 'compgen' &&
      words.some((word) => /^-.*[CFW]/.test(word.text) || hasMarker(word.text)) &&
      unknown('option', '-C, -F or -W'),
    examples: { 'which -a rm': [], 'ulimit -n': [] },
  },
);

export const jobs = program('jobs', {
  syntax: 'posix',
  options: { '-l -n -p -r -s': inert, '-x': flag('runs') },
  operands: { words: many() },
  effects: ({ words, runs }) => runs && exec(words),
  examples: { 'jobs -l': [], 'jobs -x cat a': [read('a')] },
});

export const pwd = program('pwd', {
  options: { '-L -P': inert },
  effects: (_, call) => prints(`${call.cwd}\n`),
  examples: { 'cat "$(pwd)/a"': [read('a')] },
});

export const printenv = program('printenv', {
  options: { '-0 --null': inert },
  operands: { names: many(text) },
  effects: ({ names }, call) => {
    if (names.length === 0) return secret('show', 'the environment');
    return names.map((word) => {
      const name = literal(word);
      return name === undefined || isSecretName(name)
        ? secret('show', word)
        : prints({ ...call.variable(name), text: `${call.variable(name).text}\n` });
    });
  },
  examples: {
    printenv: [secret('show', 'the environment')],
    'printenv LANG': [],
    'printenv GH_TOKEN': [secret('show', 'GH_TOKEN')],
  },
});

export const history = program('history fc', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }) =>
    secret(words.some((word) => /^-[cdw]/.test(word.text)) ? 'change' : 'show', "the shell's history"),
  examples: { 'history -c': [secret('change', "the shell's history")] },
});
