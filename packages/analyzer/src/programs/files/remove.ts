import { attachedText, flag, inert, many, program, remove } from '../../spec/index.ts';

export const rm = program('rm grm', {
  options: {
    '-d -f -i -I -P -v -x --dir --force --no-preserve-root --one-file-system --verbose': inert,
    '--interactive --preserve-root': attachedText,
    '-r -R --recursive': flag('recursive'),
  },
  operands: { paths: many() },
  effects: ({ paths, recursive }) => paths.map((path) => remove(path, { recursive })),
  examples: { 'rm -f a b': [remove('a'), remove('b')], 'rm build -rf': [remove('build', { recursive: true })] },
});
