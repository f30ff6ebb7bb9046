import {
  type Claims,
  changeMode,
  flag,
  hasMarker,
  inert,
  many,
  path,
  privilege,
  program,
  text,
  unknown,
  values,
  type Word,
} from '../../spec/index.ts';

/** A set-user-id or set-group-id file runs with its owner's rights. */
export function modeClaims(mode: Word): Claims {
  if (hasMarker(mode.text)) return unknown('word', mode);
  return /^0*[2-7][0-7]{3}$|[+=][rwxXt]*s/.test(mode.text) && privilege('a set-user-id or set-group-id bit');
}

const SHARED = {
  [`-c -f -h -H -L -P -v --changes --no-dereference --no-preserve-root --preserve-root --quiet --silent --verbose
  --dereference`]: inert,
  '-R --recursive': flag('recursive'),
  '--reference': values('reference', path('inspect')),
};

export const chmod = program('chmod gchmod', {
  options: { ...SHARED, '-r -w -x': flag('isModeGiven') },
  operands: { words: many() },
  effects: ({ words, recursive, reference, isModeGiven }) => {
    const [mode, ...paths] = isModeGiven || reference.length > 0 ? [undefined, ...words] : words;
    // Another file's mode may hold a set-user-id bit.
    return [
      reference.map((file) => unknown('operand', file)),
      mode && modeClaims(mode),
      paths.map((path) => path && changeMode(path, { recursive })),
    ];
  },
  examples: {
    'chmod +x a': [changeMode('a')],
    'chmod -x a': [changeMode('a')],
    'chmod -R 4755 a': [privilege('a set-user-id or set-group-id bit'), changeMode('a', { recursive: true })],
  },
});

export const chown = program('chown chgrp', {
  options: { ...SHARED, '--from': text },
  operands: { words: many() },
  effects: ({ words, recursive, reference }) =>
    words.slice(reference.length > 0 || words.length === 1 ? 0 : 1).map((path) => changeMode(path, { recursive })),
  examples: { 'chown -R me: a': [changeMode('a', { recursive: true })] },
});

export const setfacl = program('setfacl', {
  options: { ...SHARED, '-b -d -k': inert, '-m -x --modify --remove --set': text },
  operands: { paths: many() },
  effects: ({ paths, recursive }) => paths.map((path) => changeMode(path, { recursive })),
  examples: { 'setfacl -m u:me:r a': [changeMode('a')] },
});

/** Flags such as "immutable" outlast the command, and can stop the owner from changing a file. */
export const fileFlags = program('chattr chflags', {
  options: { '-f -v -V -a -i': inert, '-R': flag('recursive') },
  operands: { words: many() },
  effects: ({ words, recursive }, call) => [
    unknown('operand', `the flags that ${call.program} sets`),
    words.slice(words.length === 1 ? 0 : 1).map((path) => changeMode(path, { recursive })),
  ],
  examples: { 'chattr +i a': [unknown('operand', 'the flags that chattr sets'), changeMode('a')] },
});
