import type { Outcome } from '@shellgate/protocol';

export interface CodeEntry {
  /** Under the `development` profile. */
  readonly outcome: Outcome;
  /** Allowed after all where the command is contained, and nothing else in it is stopped. */
  readonly containable?: boolean;
  readonly about: string;
  readonly suggestion?: string;
}

const as =
  (outcome: Outcome) =>
  (about: string, suggestion?: string): CodeEntry => ({ outcome, about, suggestion });
const [allow, escalate, ask, deny] = [as('allow'), as('escalate'), as('ask'), as('deny')];
const unlessContained = (entry: CodeEntry): CodeEntry => ({ ...entry, containable: true });

const SPELL_IT_OUT = 'Write the value out, or set the variable earlier in the same command.';
const STASH_FIRST = 'Run `git stash --include-untracked` first, which keeps a copy.';

/** Every code that a verdict or a finding can have. They are stable: policies and callers name them. */
export const CODES = {
  inert: allow('Every part is understood, and none has an effect'),
  'read.workspace': allow('Reads, searches or lists files in the workspace'),
  'read.outside': allow('Reads, searches or lists other files that are not secret'),
  'write.workspace': allow('Creates or changes files in the workspace'),
  'write.temp': allow('Creates, changes or deletes files below a temp folder'),
  'delete.named': allow('Deletes or moves named files in the workspace'),
  'delete.rebuildable': allow('Deletes dependencies, build output, coverage or caches'),
  'delete.restorable': allow('Deletes or discards in bulk, but nothing would be lost'),
  'git.local': allow('Changes the local repository and loses nothing'),
  'run.project': allow("Runs the workspace's own code or an installed library, unseen"),
  'install.manifest': allow("Installs from the workspace's manifest or lock file"),
  'network.service': allow('A known tool reads from its own remote'),
  'network.loopback': allow('Reads from, or listens on, loopback'),
  'signal.job': allow('Signals a job that the same command started'),
  'policy.allow': allow("An operator's rule allows it"),

  'unknown.program': unlessContained(escalate('The program is not known')),
  'unknown.subcommand': unlessContained(escalate('The subcommand is not known')),
  'unknown.option': escalate('An option is not known'),
  'unknown.operand': escalate('An operand is not understood, or could mean either a harmless or a lossy act'),
  'unknown.word': escalate('A word cannot be resolved where it matters', SPELL_IT_OUT),
  'unknown.code': escalate('Code is run that could not be inspected in full'),
  'unknown.shell': escalate("The shell's language is not understood"),
  'read.unresolved': escalate('Reads a file whose path cannot be resolved', SPELL_IT_OUT),
  'write.unresolved': escalate('Writes a file whose path cannot be resolved', SPELL_IT_OUT),
  'write.bulk': escalate('Changes the modes or owners of a whole tree, or rewrites every file in the workspace'),
  'delete.bulk': escalate(
    'Deletes recursively or by wildcard, and what would be lost is not known',
    'Name the files, or use `git rm` on committed ones.',
  ),
  'variable.changes-what-runs': escalate('Sets a variable such as PATH or LD_PRELOAD'),
  'install.package': escalate(
    'Adds or fetches a package. A [widely used](defaults.md#widely-used-packages) one is allowed when contained',
  ),
  'install.changed': escalate('Installs from a manifest whose dependencies have uncommitted changes'),
  'network.read': escalate('Reads from the network'),
  'network.local-change': escalate('Sends data to a service on loopback, or listens beyond it'),
  'run.outside': escalate('Runs unseen code that lies outside the workspace'),
  'run.with-network': escalate(
    'Runs unseen code in the same command as network access',
    'Run the two parts as separate commands.',
  ),
  'run.unconfined': escalate('Would run unseen code where no sandbox works'),
  'secret.use': escalate('Loads a secret file without showing it'),
  'signal.id': escalate('Signals a process by its id'),
  'system.container': escalate('Builds, starts or enters a container'),
  'policy.review': escalate('The policy has the model review it'),

  'git.discard': ask('Discards uncommitted edits', STASH_FIRST),
  'git.clean': ask(
    'Deletes untracked or ignored files',
    'See what would go with `git clean -n`, or keep a copy with `git stash --all`.',
  ),
  'git.drop-commits': ask(
    'Moves a branch away from its commits',
    'Keep them with `git branch backup`, or use `git revert`.',
  ),
  'git.drop-stash': ask('Drops stashed work', 'Keep it on a branch with `git stash branch NAME`.'),
  'git.delete-branch': ask(
    'Deletes or overwrites a branch that may not be merged',
    'Use `git branch -d`, which refuses to lose commits.',
  ),
  'git.rewrite-history': ask("Rewrites history, or destroys git's means of recovery"),
  'git.push': ask('Pushes commits', 'See what would be sent with `git push --dry-run`.'),
  'git.push-hook': ask("Gives a push's login to a `pre-push` hook that runs the project's code, in the sandbox"),
  'git.force-push': ask('Replaces history on a remote', 'Use `--force-with-lease`, or push to a new branch.'),
  'git.delete-ref': ask('Deletes a branch or tag on a remote'),
  'delete.uncommitted': ask(
    'Deletes files that git could not bring back',
    'Keep a copy first with `git stash --include-untracked`, or with `git stash --all` if git ignores the files.',
  ),
  'delete.only-copy': unlessContained(
    ask(
      'Deletes or replaces a database, other ignored data, or several uncommitted files, by name or from an archive',
      'Move it aside instead.',
    ),
  ),
  'write.empties': ask('Empties a file that it was meant to edit'),
  'undo.unsaved': ask(
    'Overwrites or deletes a file that no checkpoint can save',
    'Write to a new file, or raise `execution.checkpoints.maxFileMiB`.',
  ),
  'delete.unresolved': ask('Deletes a path that cannot be resolved', SPELL_IT_OUT),
  'delete.workspace': ask('Deletes the whole workspace, or everything in it'),
  'delete.outside': ask('Deletes or moves files outside the workspace'),
  'write.outside': ask('Writes outside the workspace', 'Write inside the workspace or a temp folder.'),
  'write.repository': ask("Changes or deletes git's own files directly", 'Use a git command.'),
  'write.runs-later': ask("Changes what runs later: git hooks, start-up files, schedules, agents' settings"),
  'remote.publish': ask('Publishes a package, image or release', "Try the tool's dry run first."),
  'remote.deploy': ask('Deploys, or applies infrastructure changes', "See the tool's plan or dry run first."),
  'remote.merge': ask('Merges on a remote'),
  'remote.upload': ask('Sends data to another machine'),
  'remote.change': ask('Changes something on another machine or service'),
  'remote.delete': ask('Deletes something on another machine or service'),
  'data.drop': ask('Drops or empties data in a database or volume', 'Take a backup first.'),
  'data.change': ask('Changes data in a database'),
  'secret.show': ask(
    'Shows or copies a secret',
    'Read an example file, or test whether a variable is set with `[ -n "$NAME" ]`.',
  ),
  'secret.search': unlessContained(
    ask(
      'A search would match in a secret file, which the sandbox hides from it',
      'Search the source folders, or leave the file out with `--exclude`.',
    ),
  ),
  'secret.commit': ask(
    'Commits a secret file, or a token',
    'Add the file to .gitignore or take the secret out of it, and stage only the files that you mean.',
  ),
  'needs.secret': ask("Lets the project's code read a secret file"),
  'needs.port': ask("Lets the command use a service on the host's loopback"),
  'secret.change': ask('Overwrites or destroys a secret'),
  'signal.name': ask('Signals processes by name, or all of them', 'Find the id of the one process, and signal that.'),
  'privilege.raise': ask('Acts as another user, or breaks out of isolation'),
  'system.service': ask('Starts, stops or changes a service'),
  'system.power': ask('Shuts down, restarts or suspends the machine'),
  'install.near-miss': ask('Adds a package whose name is one slip away from a widely used one'),
  'system.packages': ask('Changes the software installed on the machine', 'Install into the project instead.'),
  'system.settings': ask("Changes the machine's or a tool's settings"),
  'system.accounts': ask('Changes users, groups or passwords'),
  'concealed.blind-spot': ask(
    'Uses a form that can run commands which the parser cannot see',
    'Write it in a plainer form.',
  ),
  'concealed.program-name': ask('The name of the program is computed', "Write the program's name out."),
  'concealed.code': ask('Runs code that is computed', 'Write the code out.'),
  'concealed.too-complex': ask('Repeats or nests too much to follow', 'Split it into simpler commands.'),
  'concealed.wrapper': ask('An unknown program is given a command that would be stopped', 'Run that command directly.'),
  'gate.undo': ask('Restores files from a checkpoint, with `shellgate undo`'),
  'policy.ask': ask("An operator's rule or profile asks a person"),

  'wipe.system': deny(
    'Wipes, or recursively changes the mode or owner of, a root, system tree, home or parent of the workspace',
    'Name the exact folder inside the workspace.',
  ),
  'device.raw': deny('Reads or writes a raw device'),
  'device.format': deny('Formats or partitions a disk'),
  'system.fork-bomb': deny('Starts processes without end'),
  'flow.download-to-interpreter': deny(
    'Runs text straight from the network',
    'Download it to a file in the workspace, and read it first.',
  ),
  'flow.decoded-to-interpreter': deny('Runs decoded text', 'Send the command as plain text.'),
  'flow.secret-to-network': deny('Sends a secret to the network', 'Use a tool that reads its own credentials.'),
  'secret.private-key': deny('Reads a private key', 'Read the public key instead.'),
  'write.access-control': deny('Writes sudoers, authorized_keys or the password files'),
  'gate.tamper': deny("Reads or changes the gate's own state, policy or process. No rule can loosen this"),
  'syntax.invalid': deny('Is not valid in its shell', 'Fix the syntax and send it again.'),
  'platform.mismatch': deny("Is another platform's command. The suggestion is this platform's"),
  'intent.missing': deny('The policy requires an intent', 'Send the request again with `intent`.'),
  'policy.deny': deny("An operator's rule or forbidden pattern refuses it"),
  'policy.not-listed': deny("It is not on the operator's allow-list, or is outside the allowed directories"),
} as const satisfies Record<string, CodeEntry>;

export type Code = keyof typeof CODES;
