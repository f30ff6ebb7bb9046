import type { CallSite, Trace } from '../machine/trace.ts';

/** Signs that the command allows for more than one platform, or reaches another. */
const ALLOWS_FOR_OTHERS =
  /\|\||\$\(uname|OSTYPE|\$Is(Windows|Linux|MacOS)|\b(command -v|if (which|type|hash)|Get-Command|wsl)\b/i;
const DEFINED_NAME = /(?:function|alias) +(?=([\w.-]+))/gi;

/** What the whole command's text says. It is read once, however many of its parts ask. */
interface Survey {
  readonly allowsForOthers: boolean;
  readonly defined: ReadonlySet<string | undefined>;
  readonly wordsBySpan: Map<string, ReadonlySet<string>>;
}

const surveys = new WeakMap<Trace, Survey>();

/** A script's lines may be for several platforms, and the agent could not correct them in one turn anyway. */
export function isWrittenForHere(name: string, { on, suspected, depth, span, trace }: CallSite): boolean {
  if (on !== undefined || suspected) return false;
  const survey = surveys.get(trace) ?? surveyOf(trace.command);
  surveys.set(trace, survey);
  const lower = name.toLowerCase();
  if (survey.allowsForOthers || survey.defined.has(lower)) return false;
  if (depth === 0) return true;
  const words = survey.wordsBySpan.get(span.join()) ?? wordsIn(trace.command.slice(...span));
  survey.wordsBySpan.set(span.join(), words);
  return words.has(lower);
}

function surveyOf(command: string): Survey {
  return {
    allowsForOthers: ALLOWS_FOR_OTHERS.test(command),
    defined: new Set([...command.matchAll(DEFINED_NAME)].map(([, name]) => name?.toLowerCase())),
    wordsBySpan: new Map(),
  };
}

function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().split(/[^\w=-]+/));
}
