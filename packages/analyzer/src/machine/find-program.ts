import { type Claims, concealed, mayRun, passes, runLibrary, runProject, script, unknown } from '../claims.ts';
import { baseName, canonical, join, parentOf } from '../paths/path.ts';
import { holdsInstalledPrograms, holdsProjectTools } from '../paths/places.ts';
import type { Program } from '../spec/spec.ts';
import { taskNameClaims } from '../words/task-names.ts';
import { hasMarker, hasUnknown, hasWildcard, showMarkers, startsUnknown, type Word } from '../words/word.ts';
import { locate, typeAt } from './locate.ts';
import type { CallSite } from './trace.ts';
import { reachesInterpreter } from './unclear-code.ts';

/** What a command's first word starts. Without a spec, `claims` is all that is known of the call. */
export interface FoundProgram {
  readonly name: string;
  readonly spec?: Program;
  readonly claims?: Claims;
}

export function findProgram(first: Word, args: readonly Word[], callSite: CallSite): FoundProgram {
  const { context, knowledge, files } = callSite.trace;
  const path = canonical(first.text, context.os);
  const name = programName(path, callSite);
  if (hasMarker(name) || hasUnknown(path) || hasWildcard(path)) {
    return {
      name: showMarkers(name),
      claims: [concealed('program-name', first), reachesInterpreter(first), mayRun([{ text: name }, ...args])],
    };
  }
  const spec = windowsSpec(name, args, callSite) ?? knowledge.program(name);
  if (!path.includes('/')) {
    if (spec) return { name, spec };
    if (callSite.language === 'cmd' && /\.(bat|cmd)$/i.test(path)) return { name, claims: script('cmd', first, args) };
    if (callSite.projectTools && !isCertainlyNoProjectTool(name, callSite))
      return { name, claims: [runLibrary(name), mayRun(args), doubtSubcommand(name, args)] };
    return { name, claims: [unknown('program', name), mayRun(args)] };
  }

  const located = locate(path, callSite, false);
  const folder = parentOf(located);
  const isWrittenHere = files.typeOf(located) !== undefined;
  if (holdsInstalledPrograms(folder, context.home) && !isWrittenHere) {
    return spec ? { name, spec } : { name, claims: [unknown('program', name), mayRun(args)] };
  }
  if (!isWrittenHere && (spec?.keptInProjects || holdsProjectTools(folder))) {
    // The folder decides whose code it is: a virtual environment's `python` is a link to the system's.
    return {
      name,
      spec,
      claims: [runProject(name, folder), !spec && [passes(args), doubtSubcommand(name, args)]],
    };
  }
  // `./rm` is not `rm`, though it may well be a copy of it.
  return { name: first.text, claims: [script(undefined, first, args), spec && mayRun([{ text: name }, ...args])] };
}

/** A project's tool is not just unseen code when it is named or told to deploy, as in `cap production deploy`. */
function doubtSubcommand(name: string, args: readonly Word[]): Claims {
  const end = args.findIndex(({ text }) => !/^\w[\w:-]*$/.test(text));
  return [{ text: name }, ...args.slice(0, end < 0 ? undefined : end)].map(taskNameClaims);
}

/** Where Unix has a program of the same name, such as `find`, the shell and the options tell which is meant. */
function windowsSpec(name: string, args: readonly Word[], { trace, language, on }: CallSite): Program | undefined {
  // Under WSL, Windows programs go by their full names.
  if (trace.context.os !== 'win32')
    return name.endsWith('.exe') ? trace.knowledge.windowsProgram(name.slice(0, -4).toLowerCase()) : undefined;
  const isWindowsShell = language === 'cmd' || language === 'powershell';
  const hasUnixOptions = name !== 'expand' && args.some(({ text }) => text.startsWith('-') || startsUnknown(text));
  const mayBeUnix = !isWindowsShell || hasUnixOptions;
  return on !== undefined || (mayBeUnix && trace.knowledge.program(name))
    ? undefined
    : trace.knowledge.windowsProgram(name);
}

/** macOS and Windows find programs in any letter case. */
export function programName(path: string, { trace }: CallSite): string {
  const name = baseName(path);
  if (trace.context.os === 'linux' || trace.knowledge.program(name)) return name;
  return trace.context.os === 'win32' ? name.toLowerCase().replace(/\.(exe|cmd|bat|com)$/, '') : name.toLowerCase();
}

function isCertainlyNoProjectTool(name: string, callSite: CallSite): boolean {
  const { facts, context } = callSite.trace;
  const folders = [callSite.cwd, context.workspace ?? callSite.cwd];
  const places = folders.flatMap((folder) => [
    join(folder, `node_modules/.bin/${name}`),
    join(folder, `.venv/bin/${name}`),
  ]);
  return places.every((place) => typeAt(place, callSite) === 'missing') && facts.isInstalled(name) === true;
}
