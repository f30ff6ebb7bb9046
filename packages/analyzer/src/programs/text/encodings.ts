import {
  decodes,
  flag,
  inert,
  inspect,
  many,
  means,
  optional,
  pathOrStdin,
  program,
  read,
  streamed,
  text,
  valued,
  write,
} from '../../spec/index.ts';

export const base64 = program('base64 base32 basenc gbase64', {
  options: {
    '--base16 --base32 --base64 --base64url --ignore-garbage': inert,
    '-d -D --decode': means(decodes()),
    '-b -w --break --wrap': text,
    // An input file on macOS. GNU's takes no value, and the next word is its file all the same.
    '-i --input': valued((word) => (/^-[dD]$|^--decode$/.test(word.text) ? decodes() : read(word))),
    '-o --output': streamed,
  },
  operands: { files: many(pathOrStdin('read')) },
  examples: { 'base64 -w0 a': [read('a')], 'base64 -i a -o b': [read('a'), write('b')] },
});

export const xxd = program('xxd', {
  options: {
    '-a -b -C -e -E -i -p -ps -plain -u -d': inert,
    '-r -revert': means(decodes()),
    '-c -g -l -o -s -cols -len -seek': text,
  },
  operands: { input: optional(pathOrStdin('read')), output: optional(streamed) },
  examples: { 'xxd -r a b': [read('a'), write('b')] },
});

export const checksums = program(
  'md5sum md5 sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum sum',
  {
    harmlessOptions: true,
    options: {
      '-b -q -r -s -t -w -z --binary --zero --ignore-missing --quiet --status --strict --tag --text': inert,
      '-a --algorithm': text,
      '-c --check': flag('checks'),
    },
    operands: { files: many() },
    // A check prints parts of its list.
    effects: ({ files, checks }) => files.map((file) => file.text !== '-' && (checks ? read(file) : inspect(file))),
    examples: { 'shasum -a 256 a': [inspect('a')] },
  },
);
