import {
  always,
  changeRemote,
  changeSystem,
  inert,
  means,
  one,
  path,
  pathOrStdin,
  program,
  secret,
  subcommand,
  text,
  valued,
} from '../../../spec/index.ts';
import { api } from './api.ts';
import { Forge, otherHost } from './shared.ts';

const forge = new Forge(
  'glab',
  {
    '-A --all -c --closed --comments -M --merged --draft --not-draft --mine -w --web --raw --live --compact --system-logs':
      inert,
    [`-F --output -P --per-page -p --page -a --assignee --author -l --label -m --milestone --search -r --reviewer -s
    --source-branch --status -t --target-branch -b --branch -g --group --order --sort --ref --color --pipeline-id`]:
      text,
  },
  {
    '-y --yes -f --fill --draft --squash --rebase --remove-source-branch --auto-merge --push': inert,
    '-t --title -d --description -m --message -l --label -a --assignee --reviewer -b --target-branch -s --source-branch':
      text,
    '-F --notes-file': pathOrStdin('read'),
  },
);
const { calls } = forge;
const [reads, changes, deletes] = [forge.reads(), forge.changes('change'), forge.changes('delete')];
const showsToken = secret('show', "glab's token");

export const glab = program('glab', {
  variables: { 'GITLAB_TOKEN NO_PROMPT GLAB_CHECK_UPDATE': text },
  sharedOptions: { '-R --repo': valued(otherHost) },
  subcommands: {
    api: api(calls),
    'mr issue incident label milestone schedule ssh-key deploy-key': subcommand({
      subcommands: {
        'list ls view show get diff issues approvers': reads,
        checkout: forge.checksOut(),
        'merge accept': forge.changes('merge'),
        'create new add update edit note comment close reopen approve revoke rebase subscribe unsubscribe todo run':
          changes,
        'delete del': deletes,
      },
    }),
    'ci pipeline pipe': subcommand({
      subcommands: {
        'list view get status trace lint': reads,
        'run run-trig trigger retry': forge.changes('deploy'),
        cancel: changes,
        delete: deletes,
      },
    }),
    'release snippet': subcommand({
      subcommands: { 'list view': reads, 'create upload': forge.changes('publish', {}, path('read')), delete: deletes },
    }),
    'repo project': subcommand({
      subcommands: {
        'list view search contributors': reads,
        clone: forge.clones(),
        'create fork update transfer mirror': changes,
        delete: deletes,
      },
    }),
    'variable var': subcommand({
      subcommands: {
        'list ls get export': always([secret('show', "the project's variables"), calls]),
        'set update': changes,
        delete: deletes,
      },
    }),
    auth: subcommand({
      subcommands: {
        status: always(calls, { '--hostname': text, '-t --show-token': means(showsToken) }),
        'git-credential': always(showsToken),
        'login logout': always([secret('change', "glab's token"), calls]),
      },
    }),
    config: subcommand({
      subcommands: {
        get: subcommand({
          options: { '-g --global': inert, '-h --host': text },
          operands: { key: one(valued(({ text }) => /token/i.test(text) && showsToken)) },
        }),
        set: always(changeSystem('settings', 'glab')),
      },
    }),
    'help version': always(undefined),
  },
  examples: {
    'glab mr list --assignee=@me': [calls],
    'glab mr merge 4': [changeRemote('merge', 'glab mr merge 4'), calls],
    'glab api -X DELETE projects/4': [changeRemote('delete', 'DELETE projects/4'), calls],
  },
});
