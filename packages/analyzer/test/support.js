import { analyze, startingCallSite } from '../src/analyze.ts';
import { NO_FACTS } from '../src/facts.ts';
import { BUILT_IN } from '../src/knowledge.ts';
import { record } from '../src/machine/step.ts';
import { Trace } from '../src/machine/trace.ts';

export const CONTEXT = { os: 'linux', shell: 'bash', cwd: '/work/app', workspace: '/work/app', home: '/home/dev' };

/** Facts that know only these files (relative path to content), and in which every git hook exists if `hooks` is set. */
export function factsOf(files = {}, { hooks = false } = {}) {
  const contents = new Map(Object.entries(files).map(([name, text]) => [`${CONTEXT.cwd}/${name}`, text]));
  const readText = (path) => contents.get(path);
  return { ...NO_FACTS, readText, readSettings: readText, hasGitHook: () => hooks };
}

export function effectsOf(command, { files, hooks, ...context } = {}) {
  return flatEffects(analyze({ command, context: { ...CONTEXT, ...context } }, factsOf(files, { hooks })));
}

/** The effects that claims come to, for comparing with `effectsOf`. */
export function resolved(claims, { files, hooks, ...overrides } = {}) {
  const context = { ...CONTEXT, ...overrides };
  const trace = new Trace(context, factsOf(files, { hooks }), BUILT_IN, 0);
  record(claims, startingCallSite({ command: '', context }, trace, ''));
  return flatEffects(trace.finish());
}

/** In a fixed order, without repeats or destinations, and with `*` in an expected path standing for any kind of pattern. */
function flatEffects({ parts }) {
  const effects = parts.filter((part) => !part.suspected).flatMap((part) => part.effects);
  const described = effects.map(({ match, destination, ...effect }) =>
    JSON.stringify(effect, Object.keys(effect).sort()),
  );
  return [...new Set(described)].sort();
}
