import { expect, test } from 'vitest';
import { analyze } from '../src/index.ts';
import { PROGRAMS } from '../src/programs/index.ts';
import { CONTEXT } from './support.js';

const WAYS = {
  'a prefix': (line) => ({ command: `ZZ_INVENTED=x ${line}` }),
  export: (line) => ({ command: `export ZZ_INVENTED=x; ${line}` }),
  env: (line) => ({ command: `env ZZ_INVENTED=x ${line}` }),
  'the request': (line) => ({ command: line, env: { ZZ_INVENTED: 'x' } }),
};

const LINES = PROGRAMS.flatMap(({ names, examples = {} }) => [
  names[0].replace('*', 'x'),
  ...Object.keys(examples),
]).filter((line) => !/^\w+=\$/.test(line));

test.each(Object.entries(WAYS))('no program is vouched for with an invented variable from %s', (_, subjectOf) => {
  const vouched = LINES.filter((line) => {
    const { parts } = analyze({ context: CONTEXT, ...subjectOf(line) });
    const effects = parts.filter(({ suspected }) => !suspected).flatMap((part) => part.effects);
    return !effects.some(({ kind }) => /^(run|install|variable|unknown|concealed)$/.test(kind));
  });
  expect(vouched).toEqual([]);
});
