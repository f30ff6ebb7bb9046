import { secretKind } from '../../../paths/secrets.ts';
import {
  type Act,
  type Claims,
  callService,
  changeRemote,
  harmless,
  network,
  program,
  read,
  remove,
  secret,
  startsUnknown,
  unknown,
  type Word,
  write,
} from '../../../spec/index.ts';
import { client, ownService, queries, remotely, showsSecrets, staysLocal } from '../remote.ts';

const REMOTE_PATH = /^[\w.-]*:/;

/** Copies between here and a bucket. `skip` counts the words before the paths, the last of which is the verb. */
export function copies(skip: number): Act {
  return (_, call, words) => {
    const verb = words[skip - 1]?.text ?? '';
    const [sources, to] = [words.slice(skip, -1), words.slice(skip).at(-1)];
    if (!to) return unknown('operand', '(a missing operand)');
    const [moves, mirrors] = [/^(mv|move)/.test(verb), verb.endsWith('sync')];
    const taken = sources.map((from) => {
      if (REMOTE_PATH.test(from.text)) return [moves && changeRemote('delete', from), secretObject(from)];
      return from.text !== '-' && [read(from, { recursive: true }), moves && remove(from, { recursive: true })];
    });
    if (REMOTE_PATH.test(to.text) || startsUnknown(to.text))
      return [ownService(call), taken, changeRemote('upload', to)];
    // Like any download, it is not one of the tool's read-only calls.
    const stored = to.text !== '-' && [write(to, { recursive: true }), mirrors && remove(to, { recursive: true })];
    return [ownService(call), network('*', 'read'), taken, stored];
  };
}

export const showsObjects: Act = (_, call, words) => [ownService(call), words.map(secretObject)];

function secretObject(word: Word): Claims {
  return REMOTE_PATH.test(word.text) && secretKind(word.text.replace(':', '/')) && secret('show', word);
}

export const gsutil = program('gsutil', {
  ...client(
    [
      ['version|help|', staysLocal],
      ['ls|du|stat|(acl|cors|iam|label|lifecycle|versioning) get', queries],
      ['cat', showsObjects],
      ['cp|mv|rsync', copies(1)],
    ],
    harmless('-a -b -d -f -h -l -L -m -q -r -R -s'),
    { options: '-n', commands: /^rsync / },
  ),
  examples: {
    'gsutil ls gs://a': [callService('gcloud')],
    'gsutil -m rm -r gs://a': [callService('gcloud'), changeRemote('delete', 'rm gs://a')],
  },
});

export const rclone = program('rclone', {
  ...client(
    [
      ['version|help|listremotes|config file|', staysLocal],
      ['config (show|dump)', showsSecrets],
      ['(ls|lsd|lsf|lsl|lsjson|size|tree|about)(?= \\w[\\w.-]*:\\S*$)', queries],
      ['copy|copyto|move|moveto|sync', copies(1)],
      [
        'purge|delete',
        (target, call, words) => [
          remotely('delete')(target, call, words),
          words.slice(1).map((word) => !REMOTE_PATH.test(word.text) && remove(word, { recursive: true })),
        ],
      ],
    ],
    harmless('-P -q -R -v --fast-list --progress --recursive --verbose', '--exclude --include --max-depth --transfers'),
    { options: '-n --dry-run', commands: /^(copy|move|sync|delete|purge) / },
  ),
  examples: {
    'rclone ls drive:a': [callService('rclone')],
    'rclone purge drive:a': [callService('rclone'), changeRemote('delete', 'purge drive:a')],
  },
});
