// Takes the place of the analyzer's programs/index.ts in the hook, and loads a spec when a command names it.
import { programFinder } from '../../packages/analyzer/src/spec/finder.ts';
import { pageOf } from './pages.mjs';

const finders = new Map();

export function builtInProgram(name) {
  const page = pageOf(name);
  if (!finders.has(page)) finders.set(page, programFinder(require(page)));
  const place = finders.get(page)(name);
  return place?.keys.reduce((value, key) => value[key], require(place.script));
}
