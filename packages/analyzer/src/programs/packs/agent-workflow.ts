import {
  afterDashes,
  always,
  callService,
  changeData,
  changeRemote,
  changeSystem,
  create,
  discard,
  does,
  exec,
  flag,
  inert,
  inspect,
  many,
  means,
  type Options,
  optional,
  path,
  pathOrStdin,
  program,
  signal,
  subcommand,
  text,
  unknown,
  unresolved,
  valued,
  write,
} from '../../spec/index.ts';
import { inPane, typed } from '../agents/terminals.ts';
import { loadsProjectWith } from '../toolchains/shared/project.ts';
import { changes, looking, looks } from '../version-control/git/shared.ts';

// Tools that a few projects build their agents' workflow on. A policy file switches them on with `packs`.
const pack = 'agent-workflow';

/** Runs agents in git worktrees, each in a tmux window. */
export const workmux = program('workmux', {
  pack,
  subcommands: {
    'status list ls path capture wait': looking({
      '--json --git --pr --any': inert,
      '-n --lines --status --timeout': text,
    }),
    'docs changelog completions help': always(undefined),
    init: always(create('.workmux.yaml')),
    'add open resurrect': always([inPane, changes], {
      '-b --background -C --no-pane-cmds -H --no-hooks -F --no-file-ops': inert,
      '--name --target-name --base --pr -a --agent -p --prompt': text,
      '-P --prompt-file': path('read'),
    }),
    send: subcommand({
      options: { '-f --file': path('read') },
      operands: { name: optional(), texts: many() },
      effects: ({ texts }) => [inPane, texts.map(typed)],
    }),
    run: subcommand({
      options: { '-b --background --keep': inert, '--timeout': text },
      operands: { names: many(), command: afterDashes() },
      effects: ({ names, command }) => [
        inPane,
        exec([...names.slice(1), ...command], { directory: unresolved('its worktree') }),
      ],
    }),
    close: always(signal('id', 'of a tmux window')),
    'remove rm merge': always([discard('branch'), changes], { '-f --force -k --keep-branch --rebase --squash': inert }),
    setup: always(changeSystem('schedule', "agents' hooks")),
  },
  examples: { 'workmux capture api -n 50': [looks], 'workmux remove -f api': [discard('branch'), changes] },
});

const entireShows = looking({
  '--json --no-pager --detailed --short --full --outgoing': inert,
  '--session --commit -c --checkpoint': text,
});

/** Records agents' sessions beside commits, through hooks. */
export const entire = program('entire', {
  pack,
  subcommands: {
    'status explain version help agent-help': entireShows,
    'checkpoint checkpoints session sessions': subcommand({
      subcommands: { 'list explain current info': entireShows, rewind: always([changes, discard('edits')]) },
    }),
    'search activity': always(callService('entire'), { '--json --compact --all-repos': inert }),
    'enable disable configure': always(write('.git/hooks')),
    rewind: always([changes, discard('edits')]),
    'reset clean': always([discard('history'), changes], { '-f --force': inert }),
    'trail repo project': subcommand({
      subcommands: {
        'list show': always(callService('entire'), { '--json': inert, '--project --repo --status': text }),
        'create update merge approve comment ready delete mirror': always([
          changeRemote('change', 'Entire'),
          callService('entire'),
        ]),
      },
    }),
  },
  examples: { 'entire checkpoint list': [looks], 'entire enable': [write('.git/hooks')] },
});

const ISSUE_OPTIONS: Options = {
  [`--all --long --short --reverse --claim --tree --pretty --flat --by-status --by-priority --by-type --by-assignee --by-label
  --unassigned --no-assignee --silent --dry-run --suggest-next --refs --children --no-pager`]: inert,
  [`-s --status -p --priority -t --type -a --assignee -l --label --labels --label-any -n --limit --sort --parent --id --title -d
  --description -m --message --acceptance --design --notes --append-notes --deps --external-ref --set-metadata --metadata -r
  --reason --add-label --remove-label --set-labels -e --estimate --due --defer --until --days --title-contains --direction`]:
    text,
  '-f --file --body-file --design-file': pathOrStdin('read'),
};
const ISSUE_ID = /^[\w.]+-[\w.-]+$/;
const readsIssues = always(inspect('.beads'), ISSUE_OPTIONS);
const editsIssues = does((_, call) => [write('.beads'), loadsProjectWith('.beads/hooks')(call)], ISSUE_OPTIONS);
const sharesIssues = always([changeRemote('push', "the issue tracker's remote"), callService('git')]);
const dropsIssues = changeData('drop', 'the issue tracker');

/** An issue tracker that lives in the repository. */
export const beads = program('bd', {
  pack,
  sharedOptions: { '--json --readonly -q --quiet -v --verbose --no-daemon --sandbox': inert, '--actor': text },
  subcommands: {
    [`list show view search query ready blocked count status statuses stats stale where info children graph history prime onboard
    quickstart types version help`]: readsIssues,
    'create new q update close done reopen note comment link unlink defer undefer assign set-state': editsIssues,
    'dep label comments epic': {
      ...readsIssues,
      operands: { issues: many(valued((word) => !ISSUE_ID.test(word.text) && unknown('subcommand', word))) },
      subcommands: {
        'list list-all tree cycles status': readsIssues,
        'add remove rm relate unrelate close-eligible': editsIssues,
      },
    },
    'delete prune purge cleanup compact': subcommand({
      options: { '-f --force --cascade': inert, '--pattern --older-than': text, '--dry-run': flag('dryRun') },
      operands: { ids: many() },
      effects: ({ dryRun }) => (dryRun ? inspect('.beads') : dropsIssues),
    }),
    sync: sharesIssues,
    dolt: subcommand({
      subcommands: {
        'status show': readsIssues,
        commit: editsIssues,
        pull: always([callService('git'), write('.beads')]),
        push: sharesIssues,
      },
    }),
    init: always([write('.beads'), write('.git/hooks')], { '-p --prefix': text, '-f --force': means(dropsIssues) }),
    'hooks setup': always(write('.git/hooks')),
  },
  examples: {
    'bd --readonly list --status open --json': [inspect('.beads')],
    'bd dep add a-1 a-2': [write('.beads')],
    'bd delete a-1 --force': [dropsIssues],
  },
});
