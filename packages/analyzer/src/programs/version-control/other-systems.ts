import {
  always,
  callService,
  changeRemote,
  directory,
  discard,
  hostClaim,
  inert,
  many,
  means,
  type Options,
  program,
  remove,
  type Spec,
  subcommand,
  text,
  unknown,
  valued,
} from '../../spec/index.ts';
import { loadsProjectWith } from '../toolchains/shared/project.ts';
import { changes, changing, DEFAULT_REMOTE, exposes, looks } from './git/shared.ts';

// Facts know only git, so here a clean tree is never taken as proof that nothing would be lost.
const loses = (what: Parameters<typeof discard>[0]): Spec => always([changes, discard(what)]);
const showing = (options: Options): Spec =>
  subcommand({ options, operands: { words: many() }, effects: ({ words }) => [looks, exposes(words)] });
const pushes = (service: string): Spec => always([changeRemote('push', DEFAULT_REMOTE), callService(service)]);
const fetches = (service: string, options: Options): Spec =>
  subcommand({ options, effects: () => [callService(service), changes] });

export const mercurial = program('hg', {
  sharedOptions: { '-q --quiet -v --verbose': inert, '--color --pager': text, '--cwd -R --repository': directory },
  subcommands: {
    'status st log history diff cat annotate blame summary id identify heads tip parents branches tags files manifest paths root version':
      showing({
        '-p --patch --stat -G --graph -g --git -A --all -a -m -d -u -n -i -f --follow': inert,
        '-r --rev -c --change -l --limit -T --template -k --keyword -I --include -X --exclude': text,
      }),
    'add addremove forget commit ci branch bookmark shelve unshelve merge': changing({
      '-A --addremove --amend': inert,
      '-m --message -u --user': text,
    }),
    'update up checkout co': changing({ '-r --rev': text, '-C --clean': means(changes, discard('edits')) }),
    pull: fetches('hg', { '-u --update': inert }),
    push: pushes('hg'),
    revert: loses('edits'),
    'purge clean': loses('untracked'),
    'strip rollback prune': loses('commits'),
  },
  // The repository's settings can name hooks, extensions and aliases.
  startup: loadsProjectWith('.hg/hgrc'),
  examples: { 'hg log -l 5': [looks], 'hg revert --all': [changes, discard('edits'), unknown('option', '--all')] },
});

const REPOSITORY_URL = /:\/\/|^\^/;

export const subversion = program('svn', {
  sharedOptions: { '-q --quiet -v --verbose --non-interactive': inert },
  subcommands: {
    'status st stat diff di info log blame list ls cat': subcommand({
      options: {
        '--xml -R --recursive --summarize --stop-on-copy -u --show-updates': inert,
        '-r --revision -c --change -l --limit --show-item': text,
      },
      operands: {
        targets: many(
          valued((target) => (target.text.includes('://') ? hostClaim(target, 'read') : exposes([target]))),
        ),
      },
      effects: () => [looks, callService('svn')],
    }),
    add: changing({ '--force --parents': inert }),
    'update up': fetches('svn', { '-r --revision': text }),
    'commit ci import': pushes('svn'),
    'delete del remove rm': subcommand({
      options: { '--force': inert, '-m --message': text },
      operands: {
        targets: many(
          valued((target) =>
            REPOSITORY_URL.test(target.text) ? changeRemote('delete', target) : remove(target, { recursive: true }),
          ),
        ),
      },
    }),
    'move mv rename copy cp mkdir': subcommand({
      options: { '--parents': inert, '-m --message': text },
      operands: { targets: many() },
      effects: ({ targets }, call) =>
        targets.map((target) =>
          REPOSITORY_URL.test(target.text) ? changeRemote('change', target) : unknown('subcommand', call.name),
        ),
    }),
    revert: loses('edits'),
    cleanup: changing({ '--remove-unversioned --remove-ignored': means(changes, discard('untracked')) }),
  },
  examples: { 'svn commit': [changeRemote('push', DEFAULT_REMOTE), callService('svn')] },
});

const jjShows = showing({
  '-p --patch -s --summary --stat --git --name-only --no-graph -G --reversed -a --all --all-remotes': inert,
  '-r --revisions --revision -f --from -t --to -n --limit -T --template --context': text,
});

/** Jujutsu records the working copy before each step, so `jj undo` brings back all but a pruned log. */
export const jujutsu = program('jj', {
  sharedOptions: { '--no-pager --quiet --ignore-working-copy': inert, '--color': text, '-R --repository': directory },
  effects: () => looks,
  subcommands: {
    'status st log diff show evolog interdiff root version': jjShows,
    'new describe desc commit edit squash split rebase duplicate absorb next prev undo': changing({
      '--no-edit -u --use-destination-message': inert,
      '-m --message -r --revision -s --source -b --branch -d --destination -o --onto --from --into -A -B': text,
    }),
    abandon: loses('commits'),
    restore: loses('edits'),
    file: subcommand({ subcommands: { 'list show annotate': jjShows } }),
    'bookmark b': subcommand({
      subcommands: {
        'list l': jjShows,
        'create set move track rename': changing({ '-r --revision --to --from': text }),
        'delete forget': loses('branch'),
      },
    }),
    'operation op': subcommand({ subcommands: { 'log show diff': jjShows, 'abandon restore': loses('history') } }),
    git: subcommand({
      subcommands: {
        fetch: fetches('git', { '--all-remotes': inert, '--remote -b --branch': text }),
        push: pushes('git'),
      },
    }),
  },
  // The repository's settings can name a pager and other tools.
  startup: loadsProjectWith('.jj/repo/config.toml'),
  examples: {
    'jj log -r @ --no-graph': [looks],
    'jj git push': [changeRemote('push', DEFAULT_REMOTE), callService('git')],
  },
});
