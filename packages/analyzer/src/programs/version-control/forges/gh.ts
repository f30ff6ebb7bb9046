import {
  always,
  changeRemote,
  changeRepository,
  changeSystem,
  inert,
  means,
  network,
  optional,
  path,
  pathOrStdin,
  program,
  read,
  type Spec,
  secret,
  subcommand,
  text,
  valued,
  values,
  withText,
  write,
} from '../../../spec/index.ts';
import { api } from './api.ts';
import { Forge, jqFilter, otherHost } from './shared.ts';

const forge = new Forge(
  'gh',
  {
    '--json -t --template -L --limit': text,
    '-q --jq': jqFilter,
    '-w --web': inert,
  },
  {
    [`-d --draft -f --fill --fill-first --fill-verbose -w --web -y --yes --confirm --admin --auto --squash --rebase --merge
    --delete-branch --approve --request-changes --undo --edit-last --failed --force --clobber --generate-notes --prerelease
    --latest --verify-tag --cleanup-tag --public --private --push --all`]: inert,
    [`-t --title -b --body -B --base -H --head -a --assignee -l --label -r --reviewer -m --milestone -p --project -n --notes
    --add-label --remove-label --add-assignee --remove-assignee --add-reviewer --remove-reviewer --subject --reason --comment
    --description --source --target --ref --env --org --color --visibility`]: text,
    '-F --body-file --notes-file --env-file': pathOrStdin('read'),
  },
);
const { calls } = forge;
const [changes, deletes] = [forge.changes('change'), forge.changes('delete')];
const upload = valued((file) => read(withText(file, file.text.replace(/#.*/s, ''))));
const showsToken = secret('show', "gh's token");
const settings = always(changeSystem('settings', 'gh'));

const FILTERS = {
  '-s --state -a --assignee -A --author -l --label -S --search --app -m --milestone --mention -B --base -H --head':
    text,
  '-d --draft': inert,
};

const downloads = subcommand({
  options: {
    '--clobber --skip-existing': inert,
    '-n --name -p --pattern -A --archive': text,
    '-D --dir': values('folders'),
    '-O --output': values('files', pathOrStdin('write')),
  },
  operands: { which: optional() },
  // The other side chooses the names, so this is more than a look at the tool's own remote.
  effects: ({ folders, files }) => [
    calls,
    network('*', 'read'),
    files.length === 0 && write(folders.at(-1) ?? '.', { recursive: true }),
  ],
});

const group = (subcommands: Readonly<Record<string, Spec>>): Spec => subcommand({ subcommands, effects: () => [] });

export const gh = program('gh', {
  variables: { 'GH_REPO GH_TOKEN GITHUB_TOKEN GH_FORCE_TTY GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER': text },
  sharedOptions: { '-R --repo': valued(otherHost) },
  subcommands: {
    api: api(calls),
    pr: group({
      'list ls': forge.reads(FILTERS),
      'view status': forge.reads({ '-c --comments --conflict-status': inert }),
      diff: forge.reads({ '--name-only --patch': inert, '--color -e --exclude': text }),
      checks: forge.reads({ '--watch --required --fail-fast': inert, '-i --interval': text }),
      'checkout co': forge.checksOut(),
      merge: forge.changes('merge', { '-s -m -r': inert }),
      'create new edit comment review close reopen ready lock unlock update-branch revert': changes,
    }),
    issue: group({
      'list ls': forge.reads(FILTERS),
      'view status': forge.reads({ '-c --comments': inert }),
      'create new edit comment close reopen lock unlock pin unpin transfer develop': changes,
      delete: deletes,
    }),
    run: group({
      'list ls': forge.reads({
        '-a --all': inert,
        '-w --workflow -b --branch -s --status -e --event -u --user -c --commit --created': text,
      }),
      'view watch': forge.reads({
        '--log --log-failed --exit-status -v --verbose --compact': inert,
        '-j --job -a --attempt -i --interval': text,
      }),
      download: downloads,
      'rerun cancel': changes,
      delete: deletes,
    }),
    workflow: group({
      'list ls view': forge.reads({ '-a --all -y --yaml': inert, '-r --ref': text }),
      run: forge.changes('deploy', { '-f --raw-field -F --field': text }),
      'enable disable': changes,
    }),
    release: group({
      'list ls view': forge.reads({ '--exclude-drafts --exclude-pre-releases': inert, '-O --order': text }),
      download: downloads,
      'create new upload': forge.changes('publish', {}, upload),
      edit: changes,
      'delete delete-asset': deletes,
    }),
    repo: group({
      'list ls view': forge.reads({
        '--archived --no-archived --fork --source': inert,
        '-b --branch -l --language --topic --visibility': text,
      }),
      clone: forge.clones(),
      'set-default': always([calls, changeRepository('git-config')], { '-v --view -u --unset': inert }),
      'deploy-key autolink': group({ 'list ls view': forge.reads(), 'add create delete': changes }),
      'create new fork edit rename sync archive unarchive': changes,
      delete: deletes,
    }),
    gist: group({
      'list ls view': forge.reads({ '-r --raw --files --public --secret': inert, '-f --filename': text }),
      'create new': forge.changes('upload', { '-p': inert, '-d --desc -f --filename': text }, pathOrStdin('read')),
      'edit rename': forge.changes('upload', { '-a --add': path('read') }),
      delete: deletes,
    }),
    search: group({
      'code commits issues prs repos': forge.reads({
        '--merged --draft --archived --include-prs --no-assignee --no-label': inert,
        [`--owner --state --author --assignee --label --language --filename --extension --match --sort --order --created
        --updated --closed --merged-at --involves --mentions --commenter --review --review-requested --reviewed-by --topic
        --stars --size --visibility --milestone -B --base -H --head --checks --hash --committer`]: text,
      }),
    }),
    'label cache secret variable ssh-key gpg-key ruleset org project': group({
      'list ls view get check item-list field-list': forge.reads({
        '-S --search --sort --order -e --env -o --org -a --app -k --key -r --ref --owner --format': text,
      }),
      'create edit clone set add close copy link unlink item-add item-create item-edit item-archive field-create':
        forge.changes('change', { '-f': pathOrStdin('read') }),
      'delete remove item-delete field-delete': deletes,
    }),
    'codespace cs': group({
      'list ls view logs': forge.reads(),
      'create edit stop rebuild ssh cp ports': changes,
      delete: deletes,
    }),
    auth: group({
      status: always(calls, { '-a --active': inert, '-h --hostname': text, '-t --show-token': means(showsToken) }),
      'token git-credential': always(showsToken, { '-h --hostname -u --user': text }),
      'login logout refresh switch setup-git': always([secret('change', "gh's token"), calls]),
    }),
    'config alias': group({
      'get list ls': subcommand({
        options: { '-h --host': text },
        operands: { key: optional(valued(({ text }) => /token/i.test(text) && showsToken)) },
      }),
      'set delete import clear-cache': settings,
    }),
    'extension extensions ext': group({
      'list ls search': forge.reads(),
      'install upgrade remove': always([changeSystem('packages', 'a gh extension'), calls]),
    }),
    'agent-task': group({ 'list view': forge.reads(), create: changes }),
    status: forge.reads({ '-e --exclude -o --org': text }),
    browse: forge.reads({ '-n --no-browser': inert, '-b --branch': text }),
    'help version completion': always(undefined, { '-s --shell': text }),
  },
  examples: {
    'gh pr view 12 --json title -q .title': [calls],
    'gh run view "$(gh run list -L1 --json databaseId -q ".[0].databaseId")" --log': [calls],
    'gh pr view -R example.com/a/b': [network('example.com', 'read'), calls],
    'gh pr merge 12 --squash': [changeRemote('merge', 'gh pr merge 12'), calls],
    'gh api -X GET search/issues -f q=x': [calls],
    'gh api repos/a/b/issues -f title=x': [changeRemote('change', 'POST repos/a/b/issues'), calls],
    "gh api graphql -f query='{ viewer { login } }'": [calls],
    "gh api graphql -f query='mutation { x }'": [changeRemote('change', 'POST graphql'), calls],
    'gh api user --jq env.HOME': [secret('show', 'the environment'), calls],
    'gh auth token': [showsToken],
  },
});
