import {
  actsWithAnyOptions,
  changeSystem,
  code,
  flag,
  hasUnknown,
  inert,
  ONLY_LOOKS,
  optional,
  pathOrStdin,
  program,
  remove,
  runProject,
  text,
} from '../../spec/index.ts';

export const crontab = program('crontab', {
  options: { '-u': text, '-i': inert, '-l': flag('lists'), '-e -r': flag('edits') },
  operands: { file: optional(pathOrStdin('read')) },
  effects: ({ lists, edits, file }) => (!lists || edits || file) && changeSystem('schedule', 'the crontab'),
  examples: { 'crontab -l': [], 'crontab -r': [changeSystem('schedule', 'the crontab')] },
});

export const whenever = program('whenever', {
  options: { '-i -w -c --update-crontab --write-crontab --clear-crontab': flag('edits'), '-s -u --set --user': text },
  operands: { identifier: optional() },
  effects: ({ edits }) => [runProject('whenever'), edits && changeSystem('schedule', 'the crontab')],
  keptInProjects: true,
  examples: {
    whenever: [runProject('whenever')],
    'whenever --update-crontab': [runProject('whenever'), changeSystem('schedule', 'the crontab')],
  },
});

export const at = program('at batch atrm', {
  ...actsWithAnyOptions((target, call, words) => {
    if (words.length === 1 && words[0]?.text === '-l') return undefined;
    return [changeSystem('schedule', target), !hasUnknown(call.stdin.text) && code('sh', call.stdin)];
  }),
  examples: { 'at -l': [], "echo 'rm a' | at now": [changeSystem('schedule', 'now'), remove('a')] },
});

export const atq = program('atq', { ...ONLY_LOOKS, examples: { atq: [] } });
