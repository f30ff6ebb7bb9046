import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ANALYZER, evaluate } from './modules.mjs';

/** For each built-in program, in order: its names, the module that exports its spec, and the keys that lead to it. */
export async function findSpecs() {
  // Index files come first, so that a spec's own module wins over one that gathers many.
  const modules = readdirSync(join(ANALYZER, 'programs'), { recursive: true })
    .map((file) => `programs/${file.replaceAll('\\', '/')}`)
    .filter((file) => file.endsWith('.ts'))
    .sort((a, b) => a.length - b.length)
    .sort((a, b) => b.endsWith('index.ts') - a.endsWith('index.ts'));
  const exports = await evaluate(modules);
  const places = new Map(modules.flatMap((module, index) => placesIn(module, exports[index])));
  const { PROGRAMS } = exports[modules.indexOf('programs/index.ts')];
  return PROGRAMS.map((spec) => ({ names: spec.names, ...places.get(spec) }));
}

/** Each exported value, and each item of an exported list. */
function placesIn(module, exports) {
  return Object.entries(exports).flatMap(([name, value]) =>
    Array.isArray(value)
      ? value.map((item, index) => [item, { module, keys: [name, index] }])
      : [[value, { module, keys: [name] }]],
  );
}
