import {
  afterDashes,
  always,
  attachedText,
  type Call,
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
  subcommand,
  text,
  transfer,
  use,
  type Word,
  write,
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
  shellCommand,
} from './shared.ts';
import { DIFF_OPTIONS, REVISION_OPTIONS } from './view-options.ts';

const commits = hooks('pre-commit prepare-commit-msg commit-msg post-commit post-rewrite');
const merges = hooks('pre-merge-commit prepare-commit-msg commit-msg post-merge');
export const rebases = hooks('pre-rebase post-checkout prepare-commit-msg post-commit post-rewrite');

const STEPS = { '--continue --abort --quit': inert, '--skip': means(discard('edits')) };

const add = subcommand({
  options: {
    [`-A --all --no-all -u --update -f --force -N --intent-to-add -p --patch -i --interactive --renormalize --refresh
    --ignore-errors --ignore-missing --ignore-removal --no-ignore-removal --sparse --pathspec-file-nul`]: inert,
    '--chmod': text,
    '-n --dry-run': flag('dryRun'),
    '--pathspec-from-file': pathOrStdin('use'),
  },
  harmlessOptions: true,
  operands: { pathspecs: many() },
  effects: ({ pathspecs, dryRun }) => (dryRun ? looks : [exposes(pathspecs), changes]),
  examples: { 'git add -A': [changes], 'git add -f .env': [read('.env'), changes] },
});

const commit = subcommand({
  options: {
    ...COMMIT_OPTIONS,
    [`-a --all --amend -o --only -i --include -p --patch --reset-author --status --no-status --short --porcelain --verify
    --no-post-rewrite --dry-run -n --no-verify`]: inert,
    '-u --untracked-files': attachedText,
    '-m --message -C --reuse-message -c --reedit-message --fixup --squash --author --date --trailer': text,
    '-F --file -t --template': pathOrStdin('read'),
    '--pathspec-from-file': pathOrStdin('use'),
  },
  operands: { pathspecs: many() },
  effects: () => [commits, changes],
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

const apply = subcommand({
  options: {
    [`-3 --3way --index -R --reverse --reject --recount --ignore-whitespace --ignore-space-change --unidiff-zero -N
    --intent-to-add --allow-empty --binary --inaccurate-eof -z --ours --theirs --union --cached`]: inert,
    '-p -C --whitespace --exclude --include': text,
    '--check --stat --numstat --summary': flag('checks'),
    '--apply': flag('applies'),
  },
  operands: { patches: many(pathOrStdin('use')) },
  effects: ({ patches, checks, applies }, call) =>
    checks && !applies ? looks : [patchedFiles(patches, call).map((file) => write(file)), changes],
  examples: {
    'git apply --check fix.patch': [use('fix.patch'), looks],
    "git apply <<< '+++ b/.husky/pre-commit'": [write('.husky/pre-commit'), changes],
  },
});

/** The files that the patches name, where they can be read. Git keeps every patch inside the work tree. */
function patchedFiles(patches: readonly Word[], call: Call): string[] {
  const fromStdin = call.stdin.file === undefined ? call.stdin.text : call.readText(call.stdin.file);
  const texts = [fromStdin, ...patches.map((patch) => call.readText(patch))];
  return [...texts.join('\n').matchAll(/^(?:\+\+\+ "?[^/\s]+\/|(?:rename|copy) to "?)([^\t\r\n"]+)/gm)].map(
    ([, file = '']) => file,
  );
}

const STASH_OPTIONS = {
  '-u --include-untracked -a --all -k --keep-index --no-keep-index -S --staged -p --patch': inert,
  '-m --message': text,
};

const stash = subcommand({
  options: STASH_OPTIONS,
  operands: { pathspecs: afterDashes() },
  effects: () => changes,
  subcommands: {
    'push save create store': changing(STASH_OPTIONS),
    'pop apply branch': changing({ '--index': inert }),
    list: looking({ ...DIFF_OPTIONS, ...REVISION_OPTIONS }),
    show: looking({ ...DIFF_OPTIONS, '--include-untracked --only-untracked': inert }),
    'drop clear': always([discard('stash'), changes]),
  },
  examples: { 'git stash -u': [changes], 'git stash list': [looks], 'git stash clear': [discard('stash'), changes] },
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
  apply,
  stash,
  rebase,
  bisect,
  merge: changing({ ...MERGE_OPTIONS, ...STEPS, '-m --message --into-name': text, '-F --file': path('read') }, merges),
  'cherry-pick revert': changing(
    {
      ...COMMIT_OPTIONS,
      ...STEPS,
      '-n --no-commit -x --ff --keep-redundant-commits --reference': inert,
      '-m --mainline -X --strategy-option --empty': text,
    },
    commits,
  ),
  am: subcommand({
    options: {
      ...COMMIT_OPTIONS,
      ...STEPS,
      '-3 --3way -k --keep --keep-cr --reject --ignore-whitespace --committer-date-is-author-date --resolved': inert,
      '--show-current-patch': attachedText,
      '-p --whitespace --exclude --include': text,
    },
    operands: { patches: many(pathOrStdin('use')) },
    effects: ({ patches }, call) => [
      patchedFiles(patches, call).map((file) => write(file)),
      hooks('applypatch-msg pre-applypatch post-applypatch'),
      changes,
    ],
  }),
};
