import type { Call } from '../spec/spec.ts';
import { literal, textOf, type WordLike } from '../words/word.ts';
import { locate, typeAt } from './locate.ts';
import { contentAt, textsOf } from './scripts.ts';
import type { Site } from './trace.ts';

export function callAt(site: Site, program: string, subcommand: string): Call {
  const located = (path: WordLike): string => locate(textOf(path), site);
  return {
    program,
    name: subcommand ? `${program} ${subcommand}` : program,
    context: site.trace.context,
    cwd: site.cwd,
    stdin: site.stdin,
    variable: site.env,
    locate: located,
    typeOf: (path) => typeAt(located(path), site),
    contentOf: (path) => contentAt(located(path), site),
    readText: (path) => literal(textsOf(contentAt(located(path), site), site).at(-1)),
  };
}
