import { type Claims, code, type Language, passes, runProject, type ScriptClaim, unknown } from '../claims.ts';
import { baseName } from '../paths/path.ts';
import type { Stream } from '../words/stream.ts';
import { scriptNameClaims, subcommandClaims } from '../words/task-names.ts';
import { ANY, hasMarker, outsideText, show, showMarkers } from '../words/word.ts';
import { locate } from './locate.ts';
import type { Site } from './trace.ts';

const LONGEST_SKIMMED = 16 * 1024;
const INTERPRETERS: readonly (readonly [RegExp, Language])[] = [
  [/\bzsh\b/, 'zsh'],
  [/\b(ba|da|k)?sh\b/, 'bash'],
  [/\bpython/, 'python'],
  [/\b(node|bun|deno|tsx)\b/, 'javascript'],
  [/\bpwsh\b/, 'powershell'],
];

export function contentAt(path: string, site: Site): Stream {
  if (/^\/dev\/(stdin|fd\/0)$/.test(path)) return site.stdin;
  const { files } = site.trace;
  return files.pipeAt(path) ?? { text: ANY, file: path, taint: files.taintOf(showMarkers(path)) };
}

/** Every text that the stream may hold: for a file, what the command wrote to it and what it held before. */
export function textsOf(stream: Stream, site: Site, seen = new Set<string>()): Stream[] {
  const { file, taint } = stream;
  if (file === undefined) return [stream];
  if (seen.has(file) || site.on !== undefined) return [];
  seen.add(file);
  const written = site.trace.files.versionsOf(file) ?? [];
  const stored = hasMarker(file) ? undefined : site.trace.readScript(file);
  const texts = written.flatMap((version) => {
    const copied = textsOf(version, site, seen);
    return copied.length > 0 ? copied : [{ text: ANY, taint }];
  });
  return stored === undefined ? texts : [{ text: outsideText(stored), taint }, ...texts];
}

/** Running a file. Shell scripts are read; other code in full only when this command wrote it. Otherwise it is unseen
 * code, and is only skimmed for what is plainly destructive.
 */
export function scriptClaims({ language, path, args }: ScriptClaim, site: Site): Claims {
  const located = locate(path.text, site);
  const content = contentAt(located, site);
  const run = (source: Stream, as: Language): Claims => code(as, source, { args: [path, ...args] });
  if (content.file === undefined || content.taint?.download || content.taint?.decoded)
    return run(content, language ?? 'other');

  const name = show(baseName(path.text));
  const unseen = [runProject(name, path), passes(args), scriptNameClaims({ text: name }), subcommandClaims(name, args)];
  const isWrittenHere = (site.trace.files.versionsOf(located) ?? []).length > 0;
  const texts = textsOf(content, site);
  if (texts.length === 0) return unseen;
  const versions = texts.map((source): Claims => {
    if (source.text === ANY) return unknown('code', path);
    const as = language ?? languageOf(source.text, located);
    const { shells, inspectors } = site.trace.knowledge;
    if (as in shells || isWrittenHere) return run(source, as);
    const isSkimmed = as !== 'other' && as in inspectors && source.text.length <= LONGEST_SKIMMED;
    return [unseen, isSkimmed && { claim: 'skim', claims: run(source, as) }];
  });
  return [versions, site.trace.files.wasEdited(located) && unseen];
}

function languageOf(text: string, path: string): Language {
  if (/\.psm?1$/i.test(path) && !text.startsWith('#!')) return 'powershell';
  if (/\.(bat|cmd)$/i.test(path) && !text.startsWith('#!')) return 'cmd';
  if (!text.startsWith('#!')) return 'bash';
  const firstLine = text.slice(0, 200).split('\n', 1)[0] ?? '';
  return INTERPRETERS.find(([pattern]) => pattern.test(firstLine))?.[1] ?? 'other';
}
