import {
  always,
  attachedText,
  type Claims,
  callService,
  changeRemote,
  changeRepository,
  code,
  DEEP,
  discard,
  flag,
  hasUnknown,
  hook,
  hostClaim,
  inDirectory,
  inert,
  inspect,
  many,
  means,
  network,
  type Options,
  one,
  optional,
  path,
  type Spec,
  secret,
  showsGitSettings,
  subcommand,
  TOKEN,
  text,
  unknown,
  valued,
  values,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { rebases } from './commits.ts';
import { settingForOneCall } from './config.ts';
import { changes, looking, looks, MERGE_OPTIONS } from './shared.ts';

export const ownRemote = callService('git');
const configures = changeRepository('git-config');
const REMOTE_NAME = new RegExp(`^[\\w${TOKEN}][\\w.${DEEP}-]*$`);

/** Reaching a repository given by a remote's name, a path or a URL. */
export function reach(repository: Word | undefined): Claims {
  if (!repository || REMOTE_NAME.test(repository.text)) return ownRemote;
  const { text } = repository;
  if (text.startsWith('ext::'))
    return [unknown('operand', repository), code('sh', withText(repository, text.slice(5)))];
  if (/^\w+::/.test(text)) return unknown('operand', repository);
  if (text.startsWith('file://')) return inspect(withText(repository, text.slice(7)));
  if (!hasUnknown(text) && !/^[^/]+:/.test(text)) return inspect(repository);
  return [hostClaim(text.includes('://') ? text : text.replace(/:.*/s, ''), 'read'), ownRemote];
}

/** For a repository on this machine, git runs it here. */
export const otherEnd = valued((command) => [unknown('operand', command), code('sh', command)]);

const TRANSFER_OPTIONS: Options = {
  '-4 --ipv4 -6 --ipv6 --tags --no-tags --no-recurse-submodules': inert,
  '--recurse-submodules': attachedText,
  '--depth --shallow-since --shallow-exclude --filter -j --jobs --server-option': text,
  '--upload-pack': otherEnd,
};

const FETCH_OPTIONS = {
  ...TRANSFER_OPTIONS,
  [`--all -a --append --no-prune -t -n -k --keep --unshallow --update-shallow --dry-run --atomic
  --refetch --set-upstream --porcelain --no-write-fetch-head --no-auto-gc --no-auto-maintenance
  --show-forced-updates -m --multiple --prefetch --write-fetch-head --auto-gc --auto-maintenance
  --write-commit-graph`]: inert,
  '--deepen': text,
  '-f --force': flag('force'),
  '-p --prune': flag('prunes'),
  '-P --prune-tags': means(discard('branch')),
};

function fetches(args: {
  repository: Word | undefined;
  refspecs: readonly Word[];
  force: boolean;
  prunes: boolean;
}): Claims {
  const overwritesBranch = ({ text }: Word): boolean =>
    (args.force || args.prunes || text.startsWith('+')) && /:(?!refs\/remotes\/)./.test(text);
  return [reach(args.repository), args.refspecs.some(overwritesBranch) && discard('branch'), changes];
}

const fetch = subcommand({
  options: FETCH_OPTIONS,
  operands: { repository: optional(), refspecs: many() },
  effects: fetches,
  examples: {
    'git fetch --all --prune': [ownRemote, changes],
    'git fetch origin +main:main': [ownRemote, discard('branch'), changes],
    "git fetch -p origin 'refs/heads/*:refs/heads/*'": [ownRemote, discard('branch'), changes],
    'git fetch git@example.com:a/b.git': [network('example.com', 'read'), ownRemote, changes],
  },
});

const pull = subcommand({
  options: { ...MERGE_OPTIONS, ...FETCH_OPTIONS, '--no-rebase': inert, '-r --rebase': values('rebase', attachedText) },
  operands: { repository: optional(), refspecs: many() },
  effects: (args) => [fetches(args), args.rebase.length > 0 && rebases, hook('post-merge')],
});

const clone = subcommand({
  options: {
    ...TRANSFER_OPTIONS,
    [`--bare --mirror -n --no-checkout --single-branch --no-single-branch --recursive --shallow-submodules
    --sparse -l --local --no-local --no-hardlinks -s --shared --dissociate --reject-shallow
    --also-filter-submodules --remote-submodules`]: inert,
    '-b --branch -o --origin --revision': text,
    '--reference --reference-if-able': path('inspect'),
    '-c --config': valued(settingForOneCall),
    '-u': otherEnd,
  },
  operands: { repository: one(), folder: optional() },
  effects: ({ repository, folder }) => {
    const name = repository.text
      .replace(/(?<!\/)\/+$/, '')
      .replace(/\/?\.git$/, '')
      .replace(/^.*[/:]/s, '');
    const source = REMOTE_NAME.test(repository.text) ? inspect(repository) : reach(repository);
    // Not `create`: what arrives is not the command's own work.
    return [source, inDirectory(folder ?? name), changes];
  },
  examples: {
    'git clone --depth 1 https://example.com/a/b.git': [
      network('example.com', 'read'),
      ownRemote,
      inDirectory('b'),
      changes,
    ],
  },
});

const remote = subcommand({
  options: { '-v --verbose': flag('showsUrls') },
  effects: ({ showsUrls }) => [looks, showsUrls && showsGitSettings()],
  subcommands: {
    'get-url': looking({ '--push --all': inert }, showsGitSettings()),
    show: always([looks, ownRemote, showsGitSettings()], { '-n': inert }),
    // Later fetches and pushes go by the remote's name, and are taken to reach the project's own server.
    'add set-url': subcommand({
      options: { '--tags --no-tags --push --add --delete': inert, '-t -m': text, '-f --fetch': flag('fetchesNow') },
      operands: { name: one(), url: one(), oldUrl: optional() },
      effects: ({ url, fetchesNow }) => [
        !/^[./]/.test(url.text) && unknown('operand', url),
        fetchesNow && [reach(url), changes],
        configures,
      ],
    }),
    'rename remove rm set-branches': always(configures, { '--add': inert }),
    'update prune set-head': always([ownRemote, changes], { '-p --prune -n --dry-run -a --auto -d --delete': inert }),
  },
  examples: {
    'git remote -v': [looks],
    'git remote add upstream example.com:a': [unknown('operand', 'example.com:a'), configures],
  },
});

/** Subcommands that talk to other repositories. */
export const REMOTES: Readonly<Record<string, Spec>> = {
  fetch,
  pull,
  clone,
  remote,
  'ls-remote': subcommand({
    options: {
      '-h --heads -b --branches -t --tags --refs --symref --exit-code': inert,
      '--get-url': flag('showsUrl'),
      '--sort': text,
      '--upload-pack': otherEnd,
    },
    operands: { repository: optional(), patterns: many() },
    // Without a repository, it says which URL it chose.
    effects: ({ repository, showsUrl }) => [reach(repository), (showsUrl || !repository) && showsGitSettings()],
  }),
  'send-email imap-send send-pack http-push': always(changeRemote('upload', 'the receivers of the commits')),
  'daemon instaweb': always(network('*', 'listen')),
  'credential credential-store credential-cache credential-osxkeychain credential-manager credential-libsecret':
    subcommand({
      operands: { actions: many() },
      effects: ({ actions }) => {
        const changesThem = actions.some(({ text }) => /^(approve|reject|store|erase)$/.test(text));
        return secret(changesThem ? 'change' : 'show', "git's stored credentials");
      },
    }),
};
