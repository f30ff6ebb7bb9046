import {
  actsUnless,
  actsWithAnyOptions,
  changeSystem,
  changesSystem,
  harmless,
  program,
  write,
} from '../../spec/index.ts';

export const accounts = program(
  `useradd userdel usermod adduser deluser groupadd groupdel groupmod addgroup delgroup gpasswd chpasswd newusers chsh
  chfn vipw vigr sysadminctl dseditgroup`,
  {
    ...actsWithAnyOptions(changesSystem('accounts')),
    examples: { 'userdel -r bob': [changeSystem('accounts', 'bob')] },
  },
);

export const passwd = program('passwd', {
  ...actsUnless('-S --status', changesSystem('accounts'), harmless('-a')),
  examples: {
    'passwd -S bob': [],
    'passwd bob': [changeSystem('accounts', 'bob')],
  },
});

export const chage = program('chage', {
  ...actsUnless('-l --list', changesSystem('accounts')),
  examples: { 'chage -l bob': [] },
});

export const visudo = program('visudo', {
  ...actsUnless('-c -h -V --check', () => write('/etc/sudoers'), harmless('-q -s --quiet --strict')),
  examples: { 'visudo -c': [], visudo: [write('/etc/sudoers')] },
});
