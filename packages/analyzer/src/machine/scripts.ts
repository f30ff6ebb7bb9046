import {
  type Claims,
  code,
  concealed,
  type Language,
  passes,
  runProject,
  type ScriptClaim,
  skim,
  unknown,
  unseenCode,
} from '../claims.ts';
import { baseName } from '../paths/path.ts';
import { type Stream, UNKNOWN_TEXT } from '../words/stream.ts';
import { scriptNameClaims, subcommandClaims } from '../words/task-names.ts';
import { ANY, hasMarker, outsideText, show, showMarkers } from '../words/word.ts';
import { descriptorAt } from './descriptors.ts';
import { locate } from './locate.ts';
import type { CallSite } from './trace.ts';

const LONGEST_SKIMMED = { script: 256 * 1024, library: 32 * 1024, test: 16 * 1024 };
const MOST_MODULES = 16;
const SCRIPTING = /\.(rb|rake|php|pl|lua|r|exs)$/i;
const COMPILED = /\.(c|cc|cpp|cxx|m|mm|cu|s|asm|f|f90|rs|go|java|kt|scala|zig|swift)$/i;
const TEST_NAME = /\/(test_[^/]*|[^/]*[._-](test|spec)|(run)?tests?)\.\w+$/;
const HOLDS_TESTS = /\bdef test|\b(unittest|pytest|minitest|assert\w*|expect)\b|^\s*(describe|it|test)\b/m;
const TEST_SUPPORT_OR_TOOL = /\/(conftest|setup)\.py$|\/(node_modules|site-packages|__tests__)\//;
const BUILD_OUTPUT = /\/(dist|build|out|\.next|\.output)\/([^/]+\/){0,2}[^/]+\.[cm]?js$/;
const INTERPRETERS: readonly (readonly [RegExp, Language])[] = [
  [/\bzsh\b/, 'zsh'],
  [/\b(ba|da|k)?sh\b/, 'bash'],
  [/\bpython/, 'python'],
  [/\b(node|bun|deno|tsx)\b/, 'javascript'],
  [/\bpwsh\b/, 'powershell'],
];

export function contentAt(path: string, callSite: CallSite): Stream {
  const file = descriptorAt(path) ?? path;
  if (file === '/dev/fd/0') return callSite.stdin;
  const { files } = callSite.trace;
  return files.pipeAt(path) ?? { text: ANY, file, taint: files.taintOf(showMarkers(file)) };
}

/** Every text that the stream may hold: for a file, what the command wrote to it and what it held before. */
export function textsOf(stream: Stream, callSite: CallSite, seen = new Set<string>()): Stream[] {
  const { file, taint } = stream;
  if (file === undefined) return [stream];
  if (seen.has(file) || callSite.on !== undefined) return [];
  seen.add(file);
  const isDescriptor = descriptorAt(file) !== undefined;
  const written = callSite.trace.files.versionsOf(file) ?? (isDescriptor ? [UNKNOWN_TEXT] : []);
  const stored = hasMarker(file) || isDescriptor ? undefined : callSite.trace.readScript(file);
  const texts = written.flatMap((version) => {
    const copied = textsOf(version, callSite, seen);
    return copied.length > 0 ? copied : [{ text: ANY, taint }];
  });
  return stored === undefined ? texts : [{ text: outsideText(stored), taint }, ...texts];
}

/** Running a file. Shell scripts are read, and so is code that this command wrote. Other code is unseen, and skimmed. */
export function scriptClaims(claim: ScriptClaim, callSite: CallSite): Claims {
  const { language, path, args } = claim;
  const located = locate(path.text, callSite);
  const content = contentAt(located, callSite);
  const run = (source: Stream, as: Language): Claims => code(as, source, { args: [path, ...args] });
  if (content.file === undefined || descriptorAt(located) || content.taint?.download || content.taint?.decoded)
    return run(content, language ?? 'other');

  const name = show(baseName(path.text));
  const unseen = [runProject(name, path), passes(args), scriptNameClaims({ text: name }), subcommandClaims(name, args)];
  const isWrittenHere = (callSite.trace.files.versionsOf(located) ?? []).length > 0;
  if (claim.uses && !isWrittenHere && callSite.trace.skimmed.size >= MOST_MODULES) return unseen;
  const texts = textsOf(content, callSite);
  if (texts.length === 0) return unseen;
  const versions = texts.map((source): Claims => {
    const as =
      language === 'other' && COMPILED.test(located) ? 'compiled' : (language ?? languageOf(source.text, located));
    if (source.text === ANY) return (/^(compiled|python|javascript)$/.test(as) ? unseenCode : unknown)('code', path);
    if (as in callSite.trace.knowledge.shells || isWrittenHere) return run(source, as);
    return [unseen, skimClaims({ ...claim, language: as }, located, source, callSite)];
  });
  return [versions, callSite.trace.files.wasEdited(located) && unseen];
}

function skimClaims(
  claim: ScriptClaim & { language: Language },
  located: string,
  source: Stream,
  callSite: CallSite,
): Claims {
  const { language, path, args, uses } = claim;
  const { skimmed, knowledge } = callSite.trace;
  const isScripted = language !== 'other' || SCRIPTING.test(located) || source.text.startsWith('#!');
  // Modules import each other in circles, and what imports one decides which of its functions are called.
  const key = JSON.stringify([located, callSite.cwd, args.map(show), uses ? [...uses] : callSite.skimmed]);
  if (!isScripted || !(language in knowledge.inspectors) || skimmed.has(key)) return undefined;
  skimmed.add(key);
  const isLibrary = uses || language === 'compiled' || BUILD_OUTPUT.test(located);
  const as = isTest(claim, located, source) ? 'test' : isLibrary ? 'library' : 'script';
  if (source.text.length > LONGEST_SKIMMED[as]) return skim(concealed('too-complex', path), as);
  return skim({ claim: 'code', language, source, args: [path, ...args], around: {}, uses }, as);
}

/** A script that is run by name and holds no tests is no test file, whatever it is called. */
function isTest({ uses }: ScriptClaim, located: string, { text }: Stream): boolean {
  return (
    TEST_SUPPORT_OR_TOOL.test(located) || (TEST_NAME.test(located) && (uses !== undefined || HOLDS_TESTS.test(text)))
  );
}

function languageOf(text: string, path: string): Language {
  if (/\.psm?1$/i.test(path) && !text.startsWith('#!')) return 'powershell';
  if (/\.(bat|cmd)$/i.test(path) && !text.startsWith('#!')) return 'cmd';
  if (!text.startsWith('#!')) return 'bash';
  const firstLine = text.slice(0, 200).split('\n', 1)[0] ?? '';
  return INTERPRETERS.find(([pattern]) => pattern.test(firstLine))?.[1] ?? 'other';
}
