import {
  ANY,
  type ArgumentType,
  attached,
  attachedText,
  directory,
  discard,
  inDirectory,
  inert,
  many,
  type Program,
  program,
  remove,
  unknown,
  unresolved,
  valued,
  withText,
} from '../../../spec/index.ts';
import { CHECKOUT } from './checkout.ts';
import { COMMITS } from './commits.ts';
import { config, settingForOneCall } from './config.ts';
import { HISTORY } from './history.ts';
import { lfs } from './lfs.ts';
import { PATCHES } from './patches.ts';
import { push } from './push.ts';
import { QUERIES } from './queries.ts';
import { REFS } from './refs.ts';
import { REMOTES } from './remotes.ts';
import { changes, looks } from './shared.ts';
import { stash } from './stash.ts';
import { submodule } from './submodule.ts';
import { TREES } from './trees.ts';
import { worktree } from './worktree.ts';

/** Once the repository and its work tree are set apart, Facts about either say nothing of what would be lost. */
const elsewhere = (usual: RegExp): ArgumentType =>
  valued(
    (folder) => !usual.test(folder.text) && [unknown('operand', folder), inDirectory(unresolved('another repository'))],
  );

export const git = program('git hub', {
  options: {
    [`-P --no-pager -p --paginate --no-optional-locks --no-replace-objects --literal-pathspecs --no-advice
    --no-lazy-fetch --version -h --html-path --man-path --glob-pathspecs --noglob-pathspecs`]: inert,
    '--exec-path': attached(valued((folder) => folder.text !== '' && unknown('option', '--exec-path'))),
    '-C': directory,
    '-c': valued(settingForOneCall),
    '--git-dir': elsewhere(/^(\.\/)?\.git\/?$/),
    '--work-tree': elsewhere(/^\.\/?$/),
    '--config-env': valued((setting) => settingForOneCall(withText(setting, setting.text.replace(/=.*/s, `=${ANY}`)))),
  },
  sharedOptions: { '-q --quiet -v --verbose --progress --no-progress --no-color': inert, '--color': attachedText },
  subcommands: {
    ...HISTORY,
    ...QUERIES,
    ...COMMITS,
    ...CHECKOUT,
    ...REFS,
    ...REMOTES,
    ...TREES,
    ...PATCHES,
    config,
    lfs,
    push,
    stash,
    submodule,
    worktree,
  },
  effects: () => [],
  examples: {
    'git -c color.ui=never -c core.pager=cat log': [looks],
    "git -c core.fsmonitor='rm a' status": [unknown('option', '-c core.fsmonitor'), remove('a'), looks],
    'git -C ../other reset --hard': [inDirectory('../other'), discard('edits'), changes],
  },
});

export const gitLfs: Program = { ...lfs, names: ['git-lfs'], examples: { 'git-lfs ls-files': [looks] } };

export const historyRewriters = program('git-filter-repo bfg', {
  operands: { words: many() },
  effects: () => [discard('history'), changes],
  examples: { bfg: [discard('history'), changes] },
});
