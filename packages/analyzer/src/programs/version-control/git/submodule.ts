import {
  always,
  type Claims,
  changeRepository,
  code,
  discard,
  exec,
  inert,
  many,
  means,
  one,
  optional,
  path,
  subcommand,
  text,
  unresolved,
} from '../../../spec/index.ts';
import { ownRemote, reach } from './remotes.ts';
import { changes, changing, looking, looks } from './shared.ts';

// Facts about the outer repository say nothing of the work inside a submodule.
const inSubmodules = (...claims: Claims[]): Claims => [changes, claims];
const discardsInside = inSubmodules(discard('edits', unresolved('its submodules')));

export const submodule = subcommand({
  sharedOptions: { '--recursive --cached': inert },
  effects: () => looks,
  subcommands: {
    'status summary': looking(),
    'init sync absorbgitdirs': always(changeRepository('git-config')),
    update: always([ownRemote, changes], {
      '--init --remote -N --no-fetch --checkout --rebase --merge --single-branch --recommend-shallow': inert,
      '--depth -j --jobs --filter': text,
      '-f --force': means(discardsInside),
    }),
    add: subcommand({
      options: { '-f --force': inert, '-b --branch --name --depth': text },
      operands: { repository: one(), folder: optional(path('create')) },
      effects: ({ repository }) => [reach(repository), changes],
    }),
    deinit: changing({ '--all': inert, '-f --force': means(discardsInside) }),
    foreach: subcommand({
      syntax: 'posix',
      operands: { command: many() },
      effects: ({ command: [first, ...rest] }) =>
        first && inSubmodules(rest.length === 0 ? code('sh', first) : exec([first, ...rest])),
    }),
  },
  examples: { "git submodule foreach 'git reset --hard'": [changes, discard('edits')] },
});
