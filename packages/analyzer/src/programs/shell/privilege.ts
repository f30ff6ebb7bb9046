import {
  attachedText,
  code,
  directory,
  exec,
  flag,
  inert,
  many,
  mayRun,
  privilege,
  program,
  remove,
  text,
  values,
  write,
} from '../../spec/index.ts';
import { splitAssignments } from './wrappers.ts';

export const sudo = program('sudo sudoedit doas pkexec run0', {
  syntax: 'posix',
  options: {
    '-A -b -E -H -k -K -l -n -P -S -v --askpass --background --list --non-interactive --set-home --stdin --validate':
      inert,
    '--preserve-env': attachedText,
    '-u --user -g --group -p --prompt -C -T': text,
    '-D --chdir': directory,
    '-i --login -s --shell': flag('shell'),
    '-e --edit': flag('edit'),
  },
  operands: { words: many() },
  effects: ({ words, shell, edit }, call) => {
    const { env, command } = splitAssignments(words);
    if (edit || call.program === 'sudoedit') return [privilege(call.program), words.map((word) => write(word))];
    const opensShell = shell && command.length === 0;
    return [privilege(call.program), opensShell ? code('sh', call.stdin) : exec(command, { env })];
  },
  examples: {
    'sudo -u www rm a': [privilege('sudo'), remove('a')],
    'sudo -e /etc/hosts': [privilege('sudo'), write('/etc/hosts')],
  },
});

export const su = program('su runuser', {
  options: {
    '-l --login -m -p --preserve-environment': inert,
    '-s --shell -u --user -g --group': text,
    '-c --command': values('text'),
  },
  operands: { words: many() },
  effects: ({ text, words }, call) => [privilege(call.program), mayRun(words), code('sh', text[0] ?? call.stdin)],
  examples: { "su - app -c 'rm a'": [privilege('su'), remove('a')] },
});

export const isolators = program('chroot nsenter unshare setpriv capsh systemd-run firejail bwrap proot', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }, call) =>
    !(call.program === 'capsh' && words.every(({ text }) => /^--(print|decode=\w+)$/.test(text))) && [
      privilege(call.program),
      mayRun(words),
    ],
  examples: { 'chroot /mnt ls': [privilege('chroot')], 'capsh --print': [] },
});

export const otherUsers = program('gosu su-exec sg newgrp', {
  syntax: 'no-options',
  operands: { words: many() },
  effects: ({ words }, call) => [privilege(call.program), mayRun(words.slice(1))],
  examples: { 'gosu root id': [privilege('gosu')] },
});
