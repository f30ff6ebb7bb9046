import {
  attachedText,
  type Call,
  type Claims,
  flag,
  inert,
  inspect,
  many,
  pathOrStdin,
  prints,
  program,
  read,
  someLines,
  TOKEN,
  text,
  valued,
  values,
  type Word,
} from '../../spec/index.ts';

const files = { files: many(pathOrStdin('read')) };

/** A filter that passes some of its input's lines on unchanged. */
export function keepsLines(operands: readonly Word[], call: Call): Claims {
  return operands.length === 0 && prints(someLines(call.stdin));
}

export const cat = program('cat gcat', {
  harmlessOptions: true,
  options: {
    '-u': inert,
    '-A -b -e -E -n -s -t -T -v --number --number-nonblank --show-all --show-ends --show-tabs --squeeze-blank':
      flag('alters'),
  },
  operands: files,
  effects: ({ files, alters }, call) => {
    if (alters) return undefined;
    return files.length === 0
      ? prints(call.stdin)
      : files.map((file) => prints(file.text === '-' ? call.stdin : call.contentOf(file)));
  },
  examples: { 'cat -n a b': [read('a'), read('b')], 'cat "$(cat <<EOF\na\nEOF\n)"': [read('a')] },
});

export const headAndTail = program('head tail ghead gtail', {
  harmlessOptions: true,
  options: {
    '-NUM -f -F -q -r -v -z --quiet --retry --silent --verbose --zero-terminated': inert,
    '--follow': attachedText,
    '-n --lines -s --sleep-interval --pid': text,
    '-c --bytes': values('bytes'),
  },
  operands: { files: many(valued((word) => !/^(-|\+\d+)$/.test(word.text) && read(word))) },
  effects: ({ files, bytes }, call) => bytes.length === 0 && keepsLines(files, call),
  examples: { 'head -20 a': [read('a')], 'tail -n +2 -f a': [read('a')] },
});

export const wc = program('wc', {
  harmlessOptions: true,
  options: { '-c -l -L -m -w --bytes --chars --lines --max-line-length --words': inert },
  operands: { files: many(pathOrStdin('inspect')) },
  effects: ({ files }) => files.length === 0 && prints(`${TOKEN}\n`),
  examples: { 'wc -l a': [inspect('a')] },
});
