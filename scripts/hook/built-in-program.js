// Takes the place of the analyzer's programs/index.ts in the hook, and loads a spec when a command names it.
import { programFinder } from '../../packages/analyzer/src/spec/finder.ts';

/** For each first letter, as JSON text: the programs' names, their script, and the keys that lead to their spec. */
const PLACES = SPEC_PLACES;
const finders = new Map();

export function builtInProgram(name) {
  const initial = name.charAt(0);
  if (!finders.has(initial)) finders.set(initial, programFinder(JSON.parse(PLACES[initial] ?? '[]')));
  const place = finders.get(initial)(name);
  return place?.keys.reduce((value, key) => value[key], require(place.script));
}
