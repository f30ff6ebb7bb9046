import { type Claims, concealed, inDirectory, prints, remove, unknown, unseenCode } from '../claims.ts';
import type { Inspector } from '../machine/trace.ts';
import { UNKNOWN_TEXT } from '../words/stream.ts';
import { ANY, hasWildcard } from '../words/word.ts';
import { shows } from './evaluation/escapes.ts';
import { evaluate } from './evaluation/evaluate.ts';
import { Frame } from './evaluation/frame.ts';
import { InlineRun, Pass } from './evaluation/run.ts';
import { dumpsSettings } from './evaluation/secrets.ts';
import { callWaiting } from './evaluation/uncalled.ts';
import type { LanguageRules } from './rules/table.ts';
import { TooMuch } from './syntax/tokens.ts';
import type { ParsedCode } from './syntax/tree.ts';

const MOST_PASSES = 16;
const MOST_DIRECTORIES = 6;
const BASIC_ALLOWANCE = 100_000;
const ALLOWANCE_PER_CHARACTER = 10;
/** Words by which code could delete, empty or start something, or put such a word together. */
const NAMES_A_DEED =
  /shutil|process|system|popen|spawn|exec[lvFS]|unlink|remove|\brm|rename|trunc|write|kill|syscall|socket|getattr|require|constructor|\bchr\b|decode|\\[xu0-7]|::-1|["']\s*\+\s*["']|__(?!(main|name|init|file|version|doc)__)[a-z]+__/i;

/** An inspector for one language, whose tables are built when it is first used. */
export function inspector(makeDialect: () => LanguageRules): Inspector {
  let dialect: LanguageRules | undefined;
  return (source, args, call, role) => {
    dialect ??= makeDialect();
    const run = new InlineRun(dialect, call, args, role, BASIC_ALLOWANCE + ALLOWANCE_PER_CHARACTER * source.length);
    try {
      const code = dialect.parse(role.uses ? source.replace(dialect.onlyAsScript, '') : source);
      settle(run, code);
      const doubts = [...run.pass.slightDoubts];
      const doubt = doubts.length > 0 && NAMES_A_DEED.test(source) ? unknown : unseenCode;
      return [
        code.problem !== undefined && unknown('code', code.problem),
        doubts.map((what) => doubt('code', what)),
        !role.isSkimmed && dumpsSettings(source, call),
        claimsOf(run.pass),
      ];
    } catch (error) {
      // A RangeError is a full stack.
      if (!(error instanceof TooMuch || error instanceof RangeError)) throw error;
      return [concealed('too-complex', (role.isSkimmed && args[0]) || source), claimsOf(run.pass)];
    }
  };
}

/** Reads the code until nothing new is learnt, so that loops and callbacks are covered in any order. */
function settle(run: InlineRun, { body, scope }: ParsedCode): void {
  const frame = new Frame(scope);
  do {
    if (run.pass.number === MOST_PASSES) throw new TooMuch();
    run.pass = new Pass(run.pass.number + 1);
    frame.current.clear();
    evaluate(body, { run, frame });
    callWaiting(run);
    // `node -p` prints the last value.
    shows(run, run.read(frame.result));
  } while (run.pass.isStale);
}

/** When the code changes its directory is not followed, so all that it does is claimed in each of them. */
function claimsOf({ claims: made, directories, emptied }: Pass): Claims {
  const claims = [made, [...emptied].filter(hasWildcard).map((pattern) => remove(pattern))];
  if (directories.size === 0) return [claims, prints(UNKNOWN_TEXT)];
  const mayClimb = [...directories].some((path) => /^[^/]/.test(path) && path.split('/').includes('..'));
  const places = [...directories].slice(0, MOST_DIRECTORIES);
  if (mayClimb || directories.size > MOST_DIRECTORIES) places.push(ANY);
  return [claims, places.map((path) => [inDirectory(path), claims]), prints(UNKNOWN_TEXT)];
}
