import { setOf } from '../words/word.ts';
import { baseName } from './path.ts';
import { isRebuildable } from './places.ts';

// What a file's name says about how hard it would be to replace.

const DATABASE = /\.(db3?|sqlite3?|s3db|duckdb|ddb|[lr]db|mdb|accdb|aof|realm|tfstate)(-wal|-journal)?$/i;
const RECORDS = setOf('csv tsv psv jsonl ndjson dat dump bak');
const SOURCE =
  setOf(`js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi rb php go rs c h cc cpp hpp cs java kt kts scala
  swift m mm dart lua pl r jl ex exs hs ml zig nix sh bash zsh ps1 bat cmd css scss less html htm md mdx rst proto graphql
  tf mk cmake gradle`);
const GENERATED =
  setOf(`o obj a so dylib dll exe lib rlib rmeta d pdb class jar war whl egg tgz wasm map tsbuildinfo test
  prof pprof cov lcov profraw`);
const PASSING = setOf('log out err tmp temp pid lock sock swp swo orig rej patch diff');
const CRASH_DUMP =
  /(^|\/)(erl_crash\.dump|(vg)?core\.\d+|perf\.data(\.old)?)$|\.(hprof|stackdump|mdmp|heapsnapshot|cpuprofile)$/;
/** Ignored, these hold what somebody typed for this one machine. */
const SETTINGS_AS_CODE = /(^|[/._-])(settings|config|secrets?|local)([._-]\w+)?\.(php|py|rb|exs|js)$/i;
const PASSING_FOLDER = /(^|\/)(\.?te?mp|logs?)\//i;
/** What bundlers and report writers leave in their folder. Elsewhere the same endings are source. */
const WEB_OUTPUT = setOf('js mjs cjs ts mts cts css html json txt xml info svg png ico woff woff2 gz');

export function isDatabase(path: string): boolean {
  return DATABASE.test(path);
}

/** Each of its lines is data. */
export function holdsRecords(path: string): boolean {
  return RECORDS.has(endingOf(path));
}

/** A log or a scratch file. */
export function isPassing(path: string): boolean {
  return PASSING_FOLDER.test(path) || PASSING.has(endingOf(path.replace(/(\.log)\.\d+(\.gz)?$/, '$1')));
}

/** A log, a scratch file, a crash dump or what a build makes. `path` is relative to its workspace. */
export function isDisposable(path: string): boolean {
  return isPassing(path) || CRASH_DUMP.test(path) || GENERATED.has(endingOf(path)) || isRebuildable(path);
}

export function isSource(path: string): boolean {
  return SOURCE.has(endingOf(path));
}

/** Not source, a log, a compiler's output or a scratch file. `path` is relative to its workspace. */
export function mayHoldData(path: string): boolean {
  if (isDatabase(path) || SETTINGS_AS_CODE.test(path)) return true;
  if (CRASH_DUMP.test(path)) return false;
  const ending = endingOf(path);
  return ending !== '' && !isPassing(path) && !SOURCE.has(ending) && !GENERATED.has(ending);
}

/** Whether a file in a folder with a name such as `dist` or `out` is of a kind that builds put there. */
export function looksBuilt(path: string): boolean {
  const ending = endingOf(path);
  if (ending === '' || GENERATED.has(ending) || PASSING.has(ending)) return true;
  return WEB_OUTPUT.has(ending) && !/(^|\/)(out|target|obj)\//i.test(path) && !/(?<!\.d)\.[mc]?ts$/.test(path);
}

function endingOf(path: string): string {
  return /.\.([^.]+)$/.exec(baseName(path))?.[1]?.toLowerCase() ?? '';
}
