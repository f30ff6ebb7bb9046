import { afterDashes, always, discard, inert, subcommand, text } from '../../../spec/index.ts';
import { changes, changing, looking, looks } from './shared.ts';
import { DIFF_OPTIONS, REVISION_OPTIONS } from './view-options.ts';

const STASH_OPTIONS = {
  '-u --include-untracked -a --all -k --keep-index --no-keep-index -S --staged -p --patch': inert,
  '-m --message': text,
};

export const stash = subcommand({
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
