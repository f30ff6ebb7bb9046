// Random commands. Each stays inside its temp workspace, so it is harmless whatever the gate says.
import fc from 'fast-check';
import { SCRIPT_NAMES, TOOL } from './workspaces.js';

const file = fc.constantFrom(
  ...['src/a.js', 'src/b.js', 'src/new.js', 'src/deep/c.js', 'notes.md', 'docs/guide.md', 'config.local'],
  ...[
    'data/app.db',
    'data/out/b.csv',
    'large.bin',
    'huge.bin',
    'twin.js',
    'shortcut',
    "'odd name'",
    'libs/inner/wip.js',
  ],
);
const folder = fc.constantFrom('src', 'src/deep', 'docs', 'data', 'libs/inner', 'libs', 'empty');
const fresh = fc.constantFrom('fresh', 'docs/fresh', "'new name'");
const from = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((words) => words.join(' '));

const edit = fc.oneof(
  from('echo edited >', file),
  from('echo more >>', file),
  from('sed -i s/a/z/', file),
  from('cp', file, fc.oneof(file, fresh)),
  from('cp -r', folder, fresh),
  from('chmod +x', file),
  from('ln -s src', fresh),
  fc.constantFrom('mkdir -p made/deep', 'touch fresh', 'tar xf archive.tar'),
);
const move = fc.oneof(from('mv', file, fc.oneof(file, fresh)), from('mv', folder, fresh), from('gzip', file));
const remove = fc.oneof({ arbitrary: from('rm', file), weight: 5 }, from('rm -rf', folder));
const gitWork = fc.constantFrom(
  ...['git add -A', 'git commit -qam work', 'git add src && git commit -qm work', 'git commit -q --amend -m again'],
  ...[
    'echo x >> src/a.js && git commit -qam edit',
    'git checkout -q old',
    'git switch -qc topic/new',
    'git merge -q old',
  ],
  ...[
    'git stash -q',
    'git stash -qu',
    'git stash pop -q',
    'git reset -q HEAD~',
    'git reset -q --soft HEAD~',
    'git tag v1',
  ],
  ...['git rebase -q old', 'git cherry-pick old', 'git branch -d merged', 'git mv src/b.js src/d.js', 'git gc -q'],
  ...[
    'git worktree add -q wt old',
    'git -C libs/inner add -A && git -C libs/inner commit -qm inner',
    'git init -q second',
  ],
);
const gitLoss = fc.constantFrom(
  ...['git reset -q --hard HEAD~', 'git branch -D old', 'git clean -qfdx', 'git stash drop -q', 'git checkout -q .'],
  'git branch -D old && git reflog expire --expire=now --all && git gc -q --prune=now',
);
const script = fc.constantFrom(...SCRIPT_NAMES).map((name) => `${TOOL} ${name}`);

const weighted = (weights) => fc.oneof(...weights.map(([arbitrary, weight]) => ({ arbitrary, weight })));
const command = weighted([
  [edit, 10],
  [move, 6],
  [remove, 6],
  [gitWork, 12],
  [gitLoss, 1],
  [script, 10],
]);
/** Milliseconds after the request at which the service is killed. */
const kill = (most) =>
  weighted([
    [fc.constant(undefined), 29],
    [fc.noBias(fc.nat(most)), 1],
  ]);

export const anySequence = fc.array(fc.record({ command, killRun: kill(250), killUndo: kill(40) }), {
  minLength: 1,
  maxLength: 4,
});
