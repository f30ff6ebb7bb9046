import { refspecsOf } from '../../../destinations/git-push.ts';
import {
  attachedText,
  type Claims,
  changeRemote,
  flag,
  hook,
  inert,
  many,
  optional,
  show,
  subcommand,
  text,
  values,
} from '../../../spec/index.ts';
import { otherEnd, ownRemote, reach } from './remotes.ts';
import { changes, DEFAULT_REMOTE } from './shared.ts';

export const push = subcommand({
  options: {
    [`-u --set-upstream --atomic --porcelain --no-verify --verify --thin
    --no-thin --force-if-includes --no-force-with-lease -4 -6 --ipv4 --ipv6`]: inert,
    '--all --branches': flag('allBranches'),
    '--tags': flag('tags'),
    '--follow-tags': flag('followTags'),
    '--signed --recurse-submodules': attachedText,
    '-o --push-option --repo': text,
    '-f --force --mirror': flag('force'),
    '--force-with-lease': values('leases', attachedText),
    '-d --delete --prune': flag('deletes'),
    '-n --dry-run': flag('dryRun'),
    '--no-dry-run': flag('real'),
    '--receive-pack --exec': otherEnd,
  },
  operands: { repository: optional(), refspecs: many() },
  effects: ({ repository, refspecs, force, leases, deletes, dryRun, real, ...also }) => {
    const connects = [reach(repository), hook('pre-push')];
    if (dryRun && !real) return connects;
    const remote = repository ? show(repository) : DEFAULT_REMOTE;
    const update = (refspec: string): Claims => {
      const target = `${remote} ${refspec.replace(/^\+?(.*:)?/s, '')}`.trim();
      if (deletes || /^\+?:./.test(refspec)) return changeRemote('delete-ref', target);
      if (force || refspec.startsWith('+')) return changeRemote('force-push', target);
      // A lease is the safer way that a forced push is pointed to.
      return changeRemote('push', leases.length > 0 ? `${target} (forced, with a lease)`.trim() : target);
    };
    return [refspecsOf(refspecs, also).map(show).map(update), connects, changes];
  },
  examples: {
    'git push -n': [ownRemote, hook('pre-push')],
    'git push origin main': [changeRemote('push', 'origin main'), ownRemote, hook('pre-push'), changes],
    'git push origin +main': [changeRemote('force-push', 'origin main'), ownRemote, hook('pre-push'), changes],
    'git push origin :old': [changeRemote('delete-ref', 'origin old'), ownRemote, hook('pre-push'), changes],
  },
});
