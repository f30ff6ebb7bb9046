import { type Claims, code, exec, read, unknown } from '../claims.ts';
import { matchesName } from '../paths/glob.ts';
import { hasWildcard, showMarkers, type Word, withText } from '../words/word.ts';
import { programName } from './find-program.ts';
import { secretAt } from './find-secrets.ts';
import { locate } from './locate.ts';
import type { CallSite } from './trace.ts';

const MOST_SUSPECTS = 4;

const startsWithWildcard = ({ text }: Word): boolean => hasWildcard(text.charAt(0));

/** Code that is handed the path of a secret is taken to read it. */
export function secretsNamed(words: readonly Word[], callSite: CallSite): Claims {
  return words.map((word) => {
    const path = withText(word, word.text.replace(/^(--?[\w-]+=)?@?/, ''));
    const looksLikePath = /[./]/.test(path.text) && !/\s/.test(path.text);
    return looksLikePath && secretAt(showMarkers(locate(path.text, callSite)), callSite) && read(path);
  });
}

/** The commands that an unknown program would run, if it were a wrapper. */
export function commandsAmong(words: readonly Word[], callSite: CallSite): Claims[] {
  const suspects: Claims[] = [];
  const isProgram = (text: string): boolean =>
    callSite.trace.knowledge.program(programName(text, callSite)) !== undefined;
  for (const [index, word] of words.entries()) {
    if (suspects.length === MOST_SUSPECTS) break;
    const value = word.text.replace(/^--?[\w-]+=/, '');
    const firstWord = /^\s*(\S+)\s/.exec(value)?.[1];
    if (firstWord === undefined ? isProgram(word.text) : isProgram(firstWord) || firstWord === 'cd') {
      suspects.push(firstWord === undefined ? exec(words.slice(index)) : code('sh', withText(word, value)));
    }
  }
  return suspects;
}

/** A glob becomes an option when it matches a file named like one, such as `--pre=x`. */
export function globsThatMatchOptions(words: readonly Word[], callSite: CallSite): Claims {
  if (!words.some(startsWithWildcard)) return undefined;
  const dashes = words.findIndex(({ text }) => text === '--');
  const globs = words.filter((word, index) => startsWithWildcard(word) && (dashes < 0 || index < dashes));
  if (globs.length === 0 || callSite.on !== undefined) return undefined;
  const { facts, files } = callSite.trace;
  const listed = (facts.list(callSite.cwd) ?? []).filter(({ name }) => name.startsWith('-')).map(({ name }) => name);
  const names = [...listed, ...files.namedLikeOptions];
  callSite.trace.spend((globs.length * names.length) / 64);
  return globs.map((word) => {
    const pattern = showMarkers(word.text).split('/', 1)[0] ?? '';
    return names.some((name) => matchesName(pattern, name)) && unknown('word', word);
  });
}
