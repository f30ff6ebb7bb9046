import { type Claims, concealed, prints, runProject, script, unknown, use } from '../../../claims.ts';
import { secretAt } from '../../../machine/find-secrets.ts';
import { locate } from '../../../machine/locate.ts';
import { contentAt, textsOf } from '../../../machine/scripts.ts';
import { reachesInterpreter, unclearCode } from '../../../machine/unclear-code.ts';
import { holdsInstalledPrograms } from '../../../paths/places.ts';
import { SILENCE, type Stream } from '../../../words/stream.ts';
import { ANY, hasUnknown, joined, showMarkers, type Word } from '../../../words/word.ts';
import type { BashShell } from '../shell.ts';
import { type Builtin, SILENT, splitOptions } from './builtin.ts';

/** What these do is well known, and too intricate to follow: they put an environment's own tools first on the PATH. */
const ACTIVATES_ENVIRONMENT = /\/(bin|Scripts)\/activate$/;
const SETS_UP_TOOL_CHAIN = /^\/(\.cargo\/env|\.nvm\/nvm\.sh)$/;

const INSTALLED_ACTIVATOR = /\/(bin\/activate|etc\/profile\.d\/(conda|mamba)\.sh)$/;

/** Code that runs in this shell, and so can change it. */
function runHere(shell: BashShell, source: Stream): Claims {
  const output = source.text === ANY ? SILENCE : shell.walker.text(shell, source.text);
  return [reachesInterpreter(source), unclearCode(source, source, true), prints(output)];
}

export const evaluate: Builtin = (args, shell) => {
  const words = args[0]?.text === '--' ? args.slice(1) : args;
  return [runHere(shell, { ...joined(words), partial: words.some(({ maybeEmpty }) => maybeEmpty) })];
};

export const source: Builtin = (words, shell) => {
  const [path, ...args] = words[0]?.text === '--' ? words.slice(1) : words;
  const [callSite, ...otherCallSites] = shell.callSites();
  if (!path || !callSite) return SILENT;
  const located = locate(path.text, callSite);
  const content = contentAt(located, callSite);
  const isWrittenHere = callSite.trace.files.typeOf(located) !== undefined;
  if (!isWrittenHere) {
    if (secretAt(showMarkers(located), callSite)) return use(path);
    if (activatesInstalledTools(located, callSite.trace.context.home)) return SILENT;
    if (ACTIVATES_ENVIRONMENT.test(located)) return runProject('activate', path);
    if (SETS_UP_TOOL_CHAIN.test(located.replace(callSite.trace.context.home, ''))) return SILENT;
  }
  const texts = otherCallSites.length === 0 ? textsOf(content, callSite) : [];
  if (texts.length === 0) {
    // Unread, it may have set any variable.
    shell.state.forget();
    return script(callSite.language, path, args);
  }
  if (args.length > 0) shell.state.set('@', { elements: args });
  // A `return` can end the file early.
  const isCertain = texts.length === 1 && !/\breturn\b/.test(texts[0]?.text ?? '');
  return [
    reachesInterpreter(content),
    texts.map((text) => (isCertain ? runHere(shell, text) : shell.maybe(() => runHere(shell, text)))),
  ];
};

function activatesInstalledTools(path: string, home: string): boolean {
  return INSTALLED_ACTIVATOR.test(path) && holdsInstalledPrograms(path.replace(INSTALLED_ACTIVATOR, '/bin'), home);
}

export const trap: Builtin = (args, shell) => {
  const [action, ...signals] = splitOptions(args).operands;
  if (!action || signals.length === 0 || action.text === '-') return [];
  shell.traps.push(action.text);
  // These run between commands, and what they change stays changed.
  const interleaves = signals.some(({ text }) => /DEBUG|RETURN/i.test(text));
  return [interleaves && concealed('blind-spot', 'a DEBUG trap'), shell.isolated(() => runHere(shell, action))];
};

export const alias: Builtin = (args, shell) =>
  args.map((word) => {
    const equals = word.text.indexOf('=');
    if (/^-[^p]/.test(word.text) || hasUnknown(word.text)) return concealed('code', word);
    if (equals > 0) shell.define(word.text.slice(0, equals), () => expandAlias(shell, word, equals), false);
    return undefined;
  });

/** An alias does not expand within itself. */
function expandAlias(shell: BashShell, { text }: Word, equals: number): Stream {
  const name = text.slice(0, equals);
  const definition = shell.functions.get(name);
  shell.functions.delete(name);
  const output = shell.walker.text(shell, `${text.slice(equals + 1)} "$@"`);
  if (definition) shell.functions.set(name, definition);
  return output;
}

export const leaveFunction: Builtin = (_, shell) => {
  const frame = shell.frames.at(-1);
  if (frame) frame.returned = true;
  return SILENT;
};

/** Most shell options change how later words are read. */
export const shopt: Builtin = (args) => {
  const { operands } = splitOptions(args);
  return operands.map(
    (word) => !/^(nullglob|globstar|extglob|failglob|null_glob|nonomatch)$/i.test(word.text) && unknown('option', word),
  );
};
