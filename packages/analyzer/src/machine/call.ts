import type { Claims } from '../claims.ts';
import { expandGlob, knownMatches } from '../paths/glob.ts';
import { join } from '../paths/path.ts';
import type { Call } from '../spec/spec.ts';
import { literal, outsideText, showMarkers, textOf, type WordLike } from '../words/word.ts';
import { locate, typeAt } from './locate.ts';
import { contentAt, textsOf } from './scripts.ts';
import type { CallSite } from './trace.ts';

/** Asks what a call does. If it reads a file that the command may have rewritten, it is asked about each version. */
export function claimsOfCall(
  describe: (call: Call) => Claims,
  callSite: CallSite,
  program: string,
  subcommand = '',
): Claims {
  const located = (path: WordLike): string => locate(textOf(path), callSite);
  let version = 0;
  let versions = 1;
  const call: Call = {
    program,
    name: subcommand ? `${program} ${subcommand}` : program,
    context: callSite.trace.context,
    language: callSite.language,
    cwd: callSite.cwd,
    stdin: callSite.stdin,
    variable: callSite.env,
    locate: located,
    typeOf: (path) => typeAt(located(path), callSite),
    matches(pattern) {
      const whole = join(showMarkers(callSite.cwd), pattern);
      const { facts } = callSite.trace;
      return (expandGlob(whole, facts)?.map(({ path }) => path) ?? knownMatches(whole, facts)).map(outsideText);
    },
    contentOf: (path) => contentAt(located(path), callSite),
    readText(path) {
      const texts = textsOf(contentAt(located(path), callSite), callSite);
      versions = Math.max(versions, texts.length);
      return literal(texts[version] ?? texts.at(-1));
    },
  };
  const claims: Claims[] = [];
  for (; version < versions; version++) claims.push(describe(call));
  return claims;
}
