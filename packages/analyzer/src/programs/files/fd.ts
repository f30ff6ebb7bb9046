import {
  ANY,
  DEEP,
  exec,
  flag,
  globText,
  hasUnknown,
  inert,
  inspect,
  many,
  mayRun,
  optional,
  printsPaths,
  program,
  remove,
  rest,
  SILENCE,
  STAR,
  text,
  unknown,
  values,
  withText,
} from '../../spec/index.ts';
import { pathsBelow } from './find.ts';
import { filledIn } from './xargs.ts';

export const fd = program('fd fdfind', {
  options: {
    [`-0 -1 -a -F -i -I -l -p -q -s -u -H --absolute-path --case-sensitive --fixed-strings --full-path --hidden
    --ignore-case --no-ignore --print0 --strip-cwd-prefix --unrestricted --list-details --no-ignore-parent
    --no-ignore-vcs --one-file-system --prune --regex`]: inert,
    '-c -d -E -j -o -S -t --changed-before --changed-within --color --exact-depth --exclude --max-depth --max-results --min-depth --size --type':
      text,
    '-e --extension': values('extensions'),
    '-L --follow': flag('followsLinks'),
    '-g --glob': flag('isGlob'),
    '-x -X --exec --exec-batch': rest('command'),
  },
  operands: { pattern: optional(), named: many() },
  effects: ({ pattern, named, extensions, isGlob, followsLinks, command }) => {
    const roots = named.length > 0 ? named : [{ text: '.' }];
    const names =
      isGlob && pattern ? [globText(pattern.text)] : extensions.map(({ text }) => `${STAR}.${text.replace(/^\./, '')}`);
    const paths = roots.flatMap((root) =>
      pathsBelow(root, names.length > 0 ? names.map((text) => ({ text, isPath: false })) : undefined, true),
    );
    // After `;` come more of fd's own options and folders.
    const end = command.findIndex(({ text }) => text === ';');
    const after = end < 0 ? [] : command.slice(end + 1);
    const plain = (end < 0 ? command : command.slice(0, end)).map((word) =>
      withText(word, word.text.replace(/\{[/.]+\}/g, ANY)),
    );
    const words = plain.some(({ text }) => text.includes('{}') || hasUnknown(text))
      ? plain
      : [...plain, { text: '{}' }];
    return [
      roots.map((root) => inspect(root, { recursive: true })),
      after[0] && [unknown('operand', after[0]), mayRun(after)],
      followsLinks && command.length > 0 && unknown('option', '-L'),
      command.length > 0
        ? paths.map((path) => exec(filledIn(words, '{}', path), { stdin: SILENCE }))
        : printsPaths(paths),
    ];
  },
  examples: {
    'fd -e ts . src': [inspect('src', { recursive: true })],
    'fd -e log -x rm -f': [inspect('.', { recursive: true }), remove(`${DEEP}/${STAR}.log`)],
  },
});
