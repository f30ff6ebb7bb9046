import {
  createWorktree,
  discard,
  flag,
  hook,
  inDirectory,
  inert,
  one,
  optional,
  remove,
  subcommand,
  text,
  transfer,
  valued,
} from '../../../spec/index.ts';
import { changes, changing, looking } from './shared.ts';

export const worktree = subcommand({
  subcommands: {
    list: looking({ '--porcelain -z': inert }),
    add: subcommand({
      options: {
        '-f --force -d --detach --checkout --no-checkout --lock --orphan --track --no-track --guess-remote': inert,
        '-b --reason': text,
        '-B': valued(() => discard('branch')),
      },
      operands: { folder: one(), commit: optional() },
      effects: ({ folder }) => [createWorktree(folder), hook('post-checkout'), changes],
    }),
    // Unless forced, git refuses to remove a tree with uncommitted work.
    remove: subcommand({
      options: { '-f --force': flag('force') },
      operands: { folder: one() },
      effects: ({ folder, force }, call) => {
        const loses = force && [inDirectory(folder), discard('edits'), discard('untracked'), discard('ignored')];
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
