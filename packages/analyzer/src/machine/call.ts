import type { Call } from '../spec/spec.ts';
import { literal, textOf } from '../words/word.ts';
import { locate, typeAt } from './locate.ts';
import { contentAt, textsOf } from './scripts.ts';
import type { Site } from './trace.ts';

export function callAt(site: Site, program: string, subcommand: string): Call {
  return {
    program,
    name: subcommand ? `${program} ${subcommand}` : program,
    context: site.trace.context,
    cwd: site.cwd,
    stdin: site.stdin,
    variable: site.env,
    typeOf: (path) => typeAt(locate(textOf(path), site), site),
    contentOf: (path) => contentAt(locate(textOf(path), site), site),
    readText: (path) => literal(textsOf(contentAt(locate(textOf(path), site), site), site).at(-1)),
  };
}
