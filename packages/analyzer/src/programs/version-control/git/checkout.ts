import {
  afterDashes,
  attachedText,
  counted,
  discard,
  flag,
  hook,
  inert,
  inspect,
  many,
  means,
  optional,
  pathOrStdin,
  type Spec,
  subcommand,
  text,
  toWord,
  unknown,
  valued,
  values,
} from '../../../spec/index.ts';
import { revisionOrPath } from './revision-or-path.ts';
import { changes, discardIn } from './shared.ts';

const switches = [hook('post-checkout'), changes];

const SWITCH_OPTIONS = {
  [`-d --detach --no-track --guess --no-guess -m --merge --ignore-other-worktrees --no-recurse-submodules
  --overwrite-ignore --no-overwrite-ignore`]: inert,
  '-t --track --recurse-submodules': attachedText,
  '--conflict': text,
};

/** The paths are in a file, so they may be any. */
const pathsFromFile = values('pathLists', pathOrStdin('use'));

const checkout = subcommand({
  options: {
    ...SWITCH_OPTIONS,
    '-l --overlay --no-overlay --ignore-skip-worktree-bits --pathspec-file-nul': inert,
    '-b --orphan': values('created'),
    '-B': values(
      'created',
      valued(() => discard('branch')),
    ),
    '-d --detach': flag('detach'),
    '-f --force -p --patch': flag('force'),
    '--ours --theirs -2 -3': flag('takesSide'),
    '--pathspec-from-file': pathsFromFile,
  },
  operands: { words: many(), pathspecs: afterDashes() },
  effects: ({ words, pathspecs, created, detach, force, takesSide, pathLists }, call) => {
    const [first, ...rest] = words;
    const namesRevision = created.length > 0 || detach || pathspecs.length > 0;
    const kind = first && !namesRevision ? revisionOrPath(first, call) : 'revision';
    const firstIsPath = kind === 'path' || (kind === 'either' && (takesSide || rest.length > 0));
    const paths = [...(firstIsPath ? words : rest), ...pathspecs];
    if (pathLists.length > 0 || (force && paths.length === 0)) return [discard('edits'), switches];
    return [discardIn('edits', paths), first && kind === 'either' && unknown('operand', first), switches];
  },
  examples: {
    'git checkout main': switches,
    'git checkout feature/login-form': switches,
    'git checkout v1.2.3': switches,
    'git checkout -b fix origin/main': switches,
    'git checkout -B main origin/main': [discard('branch'), switches],
    'git checkout fix-login': switches,
    'git checkout ana/PROJ-142-retry': switches,
    'git checkout my-package': [unknown('operand', 'my-package'), switches],
    'git checkout frontend/src': [unknown('operand', 'frontend/src'), switches],
    'git checkout src': [unknown('operand', 'src'), switches],
    'git checkout .': [discard('edits', '.'), switches],
    'git checkout src/a.ts': [discard('edits', 'src/a.ts'), switches],
    'git checkout HEAD~1 src': [discard('edits', 'src'), switches],
    "git checkout -- 'src/*.ts'": [discard('edits', 'src'), switches],
    'git checkout -- :/': [discard('edits'), switches],
    'git checkout -f main': [discard('edits'), switches],
  },
});

const switchBranch = subcommand({
  options: {
    ...SWITCH_OPTIONS,
    '-c --create --orphan': text,
    '-C --force-create': valued(() => discard('branch')),
    '-f --force --discard-changes': means(discard('edits')),
  },
  operands: { branch: optional() },
  effects: () => switches,
  examples: { 'git switch -c fix': switches, 'git switch --discard-changes main': [discard('edits'), switches] },
});

const restore = subcommand({
  options: {
    [`-p --patch --ours --theirs -m --merge --ignore-unmerged --overlay --no-overlay --pathspec-file-nul -2 -3
    --ignore-skip-worktree-bits`]: inert,
    '--recurse-submodules': attachedText,
    '-s --source --conflict': text,
    '-S --staged': flag('staged'),
    '-W --worktree': flag('worktree'),
    '--pathspec-from-file': pathsFromFile,
  },
  operands: { pathspecs: many() },
  effects: ({ pathspecs, staged, worktree }) => [
    (worktree || !staged) && (pathspecs.length > 0 ? discardIn('edits', pathspecs) : discard('edits')),
    switches,
  ],
  examples: { 'git restore --staged .': switches, 'git restore -SW src': [discard('edits', 'src'), switches] },
});

const reset = subcommand({
  options: {
    '--soft --mixed -N --intent-to-add -p --patch --refresh --no-refresh --pathspec-file-nul': inert,
    '--recurse-submodules': attachedText,
    '--hard --merge': flag('hard'),
    '--keep': flag('keep'),
    '--pathspec-from-file': pathOrStdin('use'),
  },
  operands: { words: many() },
  effects: ({ words, hard, keep }) => {
    const moves = words.some(({ text }) => text !== 'HEAD' && text !== '@');
    return [hard && discard('edits'), (hard || keep) && moves && discard('commits'), changes];
  },
  examples: {
    'git reset --soft HEAD~1': [changes],
    'git reset --hard': [discard('edits'), changes],
    'git reset --hard origin/main': [discard('edits'), discard('commits'), changes],
  },
});

const clean = subcommand({
  options: {
    '-d -i --interactive': inert,
    '-f --force': counted('force'),
    '-e --exclude': values('exclusions'),
    '-n --dry-run': flag('dryRun'),
    '--no-dry-run': flag('real'),
    '-x': flag('alsoIgnored'),
    '-X': flag('onlyIgnored'),
  },
  operands: { pathspecs: many() },
  // Even without `-f`, since a setting can lift the need for it.
  effects: ({ pathspecs, exclusions, dryRun, real, alsoIgnored, onlyIgnored, force }) => {
    if (dryRun && !real) return inspect('.');
    const scope = pathspecs.length > 0 ? pathspecs : [toWord('.')];
    // An exclusion is one more ignore rule, so it can move a file from either kind to the other.
    const changesRules = exclusions.some(({ text }) => onlyIgnored || text.startsWith('!'));
    const spares = force < 2 ? 'repositories' : undefined;
    return [
      (!onlyIgnored || changesRules) && discardIn('untracked', scope, spares),
      (alsoIgnored || onlyIgnored || changesRules) && discardIn('ignored', scope, spares),
      changes,
    ];
  },
  examples: {
    'git clean -nd': [inspect('.')],
    'git clean -fd': [discard('untracked', '.', 'repositories'), changes],
    'git clean -ffdx build': [discard('untracked', 'build'), discard('ignored', 'build'), changes],
    'git clean -ffX -e notes.txt': [discard('untracked', '.'), discard('ignored', '.'), changes],
  },
});

/** Subcommands that can overwrite or delete uncommitted work. */
export const CHECKOUT: Readonly<Record<string, Spec>> = { checkout, switch: switchBranch, restore, reset, clean };
