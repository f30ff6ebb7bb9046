import {
  attachedText,
  commitsIndex,
  discard,
  exec,
  flag,
  hasMarker,
  hook,
  inert,
  many,
  means,
  one,
  path,
  pathOrStdin,
  read,
  remove,
  type Spec,
  stages,
  subcommand,
  text,
  transfer,
  type Word,
} from '../../../spec/index.ts';
import {
  COMMIT_OPTIONS,
  changes,
  changing,
  discardIn,
  exposes,
  hooks,
  looking,
  looks,
  MERGE_OPTIONS,
  mergeStrategy,
  pathsIn,
  shellCommand,
} from './shared.ts';
import { DIFF_OPTIONS, REVISION_OPTIONS } from './view-options.ts';

const commits = hooks('pre-commit prepare-commit-msg commit-msg post-commit post-rewrite');
const merges = hooks('pre-merge-commit prepare-commit-msg commit-msg post-merge');
export const rebases = hooks('pre-rebase post-checkout prepare-commit-msg post-commit post-rewrite');

export const STEPS = { '--continue --abort --quit': inert, '--skip': means(discard('edits')) };

/** Magic such as `:/` reaches further than its path says, and no paths stand for the whole work tree. */
function selectedBy(pathspecs: readonly Word[]): Word[] {
  return pathspecs.some(({ text }) => /^:(?![!^]|\(exclude)/.test(text)) ? [] : pathsIn(pathspecs);
}

const add = subcommand({
  options: {
    [`-A --all --no-all -N --intent-to-add -p --patch -i --interactive --renormalize --refresh
    --ignore-errors --ignore-missing --ignore-removal --no-ignore-removal --sparse --pathspec-file-nul`]: inert,
    '--chmod': text,
    '-u --update': flag('trackedOnly'),
    '-f --force': flag('takesIgnored'),
    '-n --dry-run': flag('dryRun'),
    '--pathspec-from-file': pathOrStdin('use'),
  },
  harmlessOptions: true,
  operands: { pathspecs: many() },
  effects: ({ pathspecs, dryRun, takesIgnored, trackedOnly }) => {
    if (dryRun) return looks;
    const paths = pathspecs.length > 0 ? pathsIn(pathspecs) : ['.'];
    return [
      takesIgnored ? paths.map((path) => read(path, { recursive: true })) : exposes(pathspecs),
      stages(selectedBy(pathspecs), trackedOnly),
      changes,
    ];
  },
  examples: {
    'git add -A': [changes],
    'git add .env': [read('.env'), changes],
    'git add -f .': [read('.', { recursive: true }), changes],
  },
});

const commit = subcommand({
  options: {
    ...COMMIT_OPTIONS,
    [`--amend -o --only -i --include -p --patch --reset-author --status --no-status --short --porcelain
    --verify --no-post-rewrite -n --no-verify --branch --long -z --null`]: inert,
    '-a --all': flag('takesAll'),
    '--dry-run': flag('dryRun'),
    '-u --untracked-files': attachedText,
    '-m --message -C --reuse-message -c --reedit-message --fixup --squash --author --date --trailer': text,
    '-F --file -t --template': pathOrStdin('read'),
    '--pathspec-from-file': pathOrStdin('use'),
  },
  operands: { pathspecs: many() },
  effects: ({ pathspecs, takesAll, dryRun }) => [
    exposes(pathspecs),
    (takesAll || pathspecs.length > 0) && stages(selectedBy(pathspecs), true),
    !dryRun && commitsIndex(),
    commits,
    changes,
  ],
  examples: { 'git commit -am "Stop calling rm -rf"': [commits, changes] },
});

const rm = subcommand({
  options: {
    '--ignore-unmatch --sparse': inert,
    '-r': flag('recursive'),
    '-f --force': flag('force'),
    '--cached -n --dry-run': flag('keepsFiles'),
  },
  operands: { pathspecs: many() },
  effects: ({ pathspecs, recursive, force, keepsFiles }) => {
    if (keepsFiles) return changes;
    const isNamed = ({ text }: Word): boolean => !recursive && !hasMarker(text) && !/^:|[*?[]/.test(text);
    // Unless forced, git refuses to remove a file that it could not restore.
    return [pathspecs.map((each) => (isNamed(each) ? remove(each) : force && discardIn('edits', [each]))), changes];
  },
  examples: {
    'git rm a.ts': [remove('a.ts'), changes],
    'git rm -r old': [changes],
    'git rm -rf .': [discard('edits', '.'), changes],
  },
});

const mv = subcommand({
  options: { '-f --force -k -n --dry-run --sparse': inert },
  operands: { sources: many(), destination: one() },
  effects: ({ sources, destination }) => [sources.map((source) => transfer('move', source, destination)), changes],
});

const rebase: Spec = {
  ...changing(
    {
      ...MERGE_OPTIONS,
      ...STEPS,
      [`-i --interactive --autosquash --no-autosquash --root --keep-base --fork-point --no-fork-point -f --force-rebase -m
      --merge --apply --keep-empty --no-keep-empty --update-refs --no-update-refs --reapply-cherry-picks --edit-todo
      --show-current-patch --committer-date-is-author-date --ignore-date --reset-author-date --ignore-whitespace`]:
        inert,
      '-r --rebase-merges': attachedText,
      '--onto --empty --whitespace': text,
      '-x --exec': shellCommand,
    },
    rebases,
  ),
  examples: { "git rebase -x 'rm a' main": [remove('a'), rebases, changes] },
};

const bisect = subcommand({
  subcommands: {
    'start good bad new old skip reset next': changing(
      { '--no-checkout --first-parent': inert, '--term-old --term-new --term-good --term-bad': text },
      hook('post-checkout'),
    ),
    'log terms': looking(),
    'visualize view': looking({ ...DIFF_OPTIONS, ...REVISION_OPTIONS }),
    run: subcommand({
      syntax: 'posix',
      operands: { command: many() },
      effects: ({ command }) => [changes, exec(command)],
    }),
  },
  examples: { 'git bisect run rm a': [changes, remove('a')] },
});

/** Subcommands that stage, commit and combine work. */
export const COMMITS: Readonly<Record<string, Spec>> = {
  'add stage': add,
  commit,
  rm,
  mv,
  rebase,
  bisect,
  merge: changing({ ...MERGE_OPTIONS, ...STEPS, '-m --message --into-name': text, '-F --file': path('read') }, merges),
  'cherry-pick revert': changing(
    {
      ...COMMIT_OPTIONS,
      ...STEPS,
      '--strategy': mergeStrategy,
      '--rerere-autoupdate -n --no-commit -x --ff --keep-redundant-commits --reference': inert,
      '-m --mainline -X --strategy-option --empty': text,
    },
    commits,
  ),
};
