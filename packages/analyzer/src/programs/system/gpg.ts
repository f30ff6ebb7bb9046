import {
  changeRemote,
  decodes,
  flag,
  harmless,
  inert,
  inspect,
  means,
  path,
  pathOrStdin,
  program,
  read,
  secret,
  targetOf,
  unknown,
  WORDS,
} from '../../spec/index.ts';

const KEYRING = 'the GnuPG keyring';

export const gpg = program('gpg gpg2', {
  options: {
    ...harmless(
      '-a -q -v --armor --batch --no-tty --quiet --verbose --with-colons --with-fingerprint --with-keygrip --yes',
      '-r -u --cipher-algo --default-key --keyid-format --keyserver --local-user --passphrase --pinentry-mode --recipient',
    ),
    '-o --output': pathOrStdin('write'),
    '--passphrase-file': path('use'),
    '-k -K --check-sigs --export --fingerprint --list-keys --list-public-keys --list-secret-keys --list-sigs':
      flag('lists'),
    '--show-keys --verify': flag('checks'),
    '-b -c -e -s --clear-sign --clearsign --detach-sign --encrypt --sign --symmetric': inert,
    '--dearmor': means(decodes()),
    '-d --decrypt': means(decodes(), secret('show', 'an encrypted file')),
    '--export-secret-keys --export-secret-key --export-secret-subkeys': flag('exportsKeys'),
    [`--delete-key --delete-keys --delete-secret-and-public-key --delete-secret-key --delete-secret-keys --edit-key
      --full-generate-key --gen-key --generate-key --import --quick-generate-key --receive-keys --recv-keys`]: means(
      secret('change', KEYRING),
    ),
    '--send-keys': means(changeRemote('publish', KEYRING)),
  },
  operands: WORDS,
  effects: ({ words, lists, checks, exportsKeys }, call) => {
    if (exportsKeys) return read(`${call.context.home}/.gnupg/private-keys-v1.d`);
    if (lists) return undefined;
    // Without a command, gpg guesses one from the file, and may decrypt it.
    return checks
      ? words.map((file) => inspect(file))
      : [words.map((file) => read(file)), unknown('operand', targetOf(words, call))];
  },
  examples: {
    'gpg --list-secret-keys --keyid-format long': [],
    'gpg --verify a.sig a': [inspect('a.sig'), inspect('a')],
    'gpg -a --export-secret-keys': [read('/home/dev/.gnupg/private-keys-v1.d')],
  },
});
