import { concealed, invalid } from '../../claims.ts';
import type { ShellReader } from '../../machine/trace.ts';
import { type Stream, UNKNOWN_TEXT } from '../../words/stream.ts';
import { ANY } from '../../words/word.ts';
import { callFunction } from './functions.ts';
import { type ParsedScript, parseScript, tooDeep } from './parse.ts';
import { BashShell, type Walker } from './shell.ts';
import { walkList } from './walk.ts';
import { withBashRedirects } from './zsh.ts';

const WALKER: Walker = {
  script: walkScript,
  text: (shell, source) => shell.within('otherText', () => walkScript(shell, parseFor(shell, source))),
};

/** Reads bash, and sh and zsh as far as they agree with it. */
export const readBash: ShellReader = (source, callSite, words) => {
  const shell = new BashShell(callSite, WALKER);
  if (words[0]) shell.state.set('0', { elements: [words[0]] });
  if (callSite.depth > 0) shell.state.set('@', { elements: words.slice(1) });
  const script = parseFor(shell, source);
  if (!script && callSite.depth === 0) throw tooDeep();
  const output = walkScript(shell, script);
  // A shell that stays open can call them later, under a harmless name.
  for (const [functionName, definition] of shell.functions) {
    if (definition.called || callSite.depth > 0) continue;
    shell.isolated(() => callFunction(shell, functionName, definition, [{ text: ANY, source: '$@' }]));
  }
  return output;
};

function parseFor(shell: BashShell, source: string): ParsedScript | undefined {
  return parseScript(shell.isZsh ? withBashRedirects(source) : source);
}

/** The parser reports a nested script's errors on that script alone, so each one comes through here. */
function walkScript(shell: BashShell, script: ParsedScript | undefined): Stream {
  if (!script) {
    shell.blindSpot('deeply nested text');
    return UNKNOWN_TEXT;
  }
  const error = script.errors?.[0]?.message;
  if (error !== undefined) reportError(shell, error);
  // The shell runs the lines before a mistake, so they are judged all the same.
  return script.source === undefined
    ? walkList(shell, script)
    : shell.within('otherText', () => walkList(shell, script));
}

function reportError(shell: BashShell, message: string): void {
  const isOwnText = shell.inside.otherText === 0;
  if (isOwnText && /nesting|depth/i.test(message)) throw tooDeep();
  // zsh has forms that the parser does not know, so only an open quote is certainly a mistake there.
  const isMistake = isOwnText && (!shell.isZsh || /unterminated.*quote/i.test(message));
  shell.record(
    isMistake ? invalid('syntax', message) : concealed('blind-spot', `text that does not parse (${message})`),
  );
}
