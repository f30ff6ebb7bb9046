import {
  always,
  type Claims,
  changeRemote,
  changeRepository,
  code,
  create,
  directory,
  discard,
  exec,
  flag,
  hook,
  inDirectory,
  inert,
  inspect,
  many,
  means,
  one,
  optional,
  path,
  pathOrStdin,
  read,
  remove,
  type Spec,
  subcommand,
  TOKEN,
  text,
  transfer,
  valued,
  values,
  write,
} from '../../../spec/index.ts';
import { ownRemote, reach } from './remotes.ts';
import { changes, changing, exposes, looking, looks, printsHash } from './shared.ts';
import { DIFF_OPTIONS, REVISION_OPTIONS } from './view-options.ts';

const worktree = subcommand({
  subcommands: {
    list: looking({ '--porcelain -z': inert }),
    add: subcommand({
      options: {
        '-f --force -d --detach --checkout --no-checkout --lock --orphan --track --no-track --guess-remote': inert,
        '-b --reason': text,
        '-B': valued(() => discard('branch')),
      },
      operands: { folder: one(), commit: optional() },
      effects: ({ folder }) => [create(folder, { folder: 'any' }), hook('post-checkout'), changes],
    }),
    // Unless forced, git refuses to remove a tree with uncommitted work.
    remove: subcommand({
      options: { '-f --force': flag('force') },
      operands: { folder: one() },
      effects: ({ folder, force }, call) => {
        const loses = force && [inDirectory(folder), discard('edits'), discard('untracked')];
        // The operand may also be the end of a path elsewhere, of which Facts have not been asked.
        return [remove(folder), call.typeOf(folder) === 'directory' ? [loses, changes] : [changes, loses]];
      },
    }),
    move: subcommand({
      options: { '-f --force': inert },
      operands: { from: one(), to: one() },
      effects: ({ from, to }) => [transfer('move', from, to, { recursive: true }), changes],
    }),
    'prune lock unlock repair': changing({ '-n --dry-run': inert, '--expire --reason': text }),
  },
  examples: { 'git worktree remove ../old': [remove('../old'), changes] },
});

// Facts about the outer repository say nothing of the work inside a submodule.
const inSubmodules = (...claims: Claims[]): Claims => [changes, claims];

const submodule = subcommand({
  sharedOptions: { '--recursive --cached': inert },
  effects: () => looks,
  subcommands: {
    'status summary': looking(),
    'init sync absorbgitdirs': always(changeRepository('git-config')),
    update: always([ownRemote, changes], {
      '--init --remote -N --no-fetch --checkout --rebase --merge --single-branch --recommend-shallow': inert,
      '--depth -j --jobs --filter': text,
      '-f --force': means(inSubmodules(discard('edits'))),
    }),
    add: subcommand({
      options: { '-f --force': inert, '-b --branch --name --depth': text },
      operands: { repository: one(), folder: optional(path('create')) },
      effects: ({ repository }) => [reach(repository), changes],
    }),
    deinit: changing({ '--all': inert, '-f --force': means(inSubmodules(discard('edits'), discard('untracked'))) }),
    foreach: subcommand({
      syntax: 'posix',
      operands: { command: many() },
      effects: ({ command: [first, ...rest] }) =>
        first && inSubmodules(rest.length === 0 ? code('sh', first) : exec([first, ...rest])),
    }),
  },
  examples: { "git submodule foreach 'git reset --hard'": [changes, discard('edits')] },
});

const archive = subcommand({
  options: {
    '-NUM -l --list --worktree-attributes': inert,
    '--format --prefix': text,
    '-o --output': path('write'),
    '--add-file': path('read'),
  },
  operands: { words: many() },
  effects: ({ words }) => [looks, exposes(words)],
});

const formatPatch = subcommand({
  options: {
    ...DIFF_OPTIONS,
    ...REVISION_OPTIONS,
    '-n --numbered -N --no-numbered -k --keep-subject --signoff --cover-letter --no-signature --zero-commit': inert,
    '--subject-prefix -v --reroll-count --base --start-number --to --cc': text,
    '--stdout': flag('toStdout'),
    '-o --output-directory': values('folders'),
  },
  operands: { words: many() },
  effects: ({ words, toStdout, folders }) => [
    looks,
    exposes(words),
    !toStdout && create(`${folders.at(-1)?.text ?? '.'}/${TOKEN}.patch`),
  ],
});

/** Subcommands about whole work trees, and the plumbing that fills them. */
export const TREES: Readonly<Record<string, Spec>> = {
  worktree,
  submodule,
  archive,
  'format-patch': formatPatch,
  init: subcommand({
    options: { '--bare': inert, '-b --initial-branch --object-format --ref-format': text },
    operands: { folder: optional(directory) },
    effects: () => changeRepository('git-config'),
  }),
  bundle: subcommand({
    subcommands: {
      create: subcommand({
        options: REVISION_OPTIONS,
        operands: { file: one(pathOrStdin('write')), revisions: many() },
        effects: () => looks,
      }),
      'verify list-heads': looking(),
    },
  }),
  subtree: subcommand({
    sharedOptions: { '--squash --rejoin': inert, '-P --prefix -m --message -b --branch': text },
    subcommands: {
      'split merge': changing(),
      'add pull': subcommand({
        operands: { repository: one(), ref: optional() },
        effects: ({ repository }) => [reach(repository), changes],
      }),
      push: always([changeRemote('push', 'the subtree'), ownRemote]),
    },
  }),
  'sparse-checkout': subcommand({
    subcommands: { list: looking(), 'init set add reapply disable': changing({ '--cone --no-cone --stdin': inert }) },
  }),
  'hash-object': subcommand({
    options: { '--stdin --no-filters --literally': inert, '-t': text, '-w': flag('stores') },
    operands: { files: many() },
    effects: ({ files, stores }) => [
      files.map((file) => (stores ? read(file) : inspect(file))),
      stores && changes,
      printsHash,
    ],
  }),
  'update-index': subcommand({
    operands: { paths: many() },
    effects: ({ paths }) => [exposes(paths), changes],
    options: {
      '--add': inert,
      '--assume-unchanged --no-assume-unchanged --skip-worktree --no-skip-worktree --refresh --really-refresh --remove':
        inert,
      '--chmod': text,
    },
  }),
  'write-tree commit-tree mktree': changing({ '-p -m': text }, printsHash),
  'merge-file': subcommand({
    options: { '--ours --theirs --union --diff3 --zdiff3': inert, '-L': text, '-p --stdout': flag('toStdout') },
    operands: { current: one(path('read')), others: many(path('read')) },
    effects: ({ current, toStdout }) => !toStdout && write(current),
  }),
  'merge-tree': changing({ '--write-tree --name-only --messages --no-messages -z': inert, '--merge-base': text }),
  'read-tree': changing({ '-m --empty --reset': inert, '--prefix': text, '-u': means(discard('edits')) }),
  'checkout-index': changing({ '-a --all -u --index': inert, '-f --force': means(discard('edits')) }),
};
