import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';

export const SPECS = resolve('packages/analyzer/src/programs');

/** For each built-in program, in order: its names, the module that exports its spec, and how to take it from there. */
export async function findSpecs() {
  // Index files come first, so that a spec's own module wins over one that gathers many.
  const files = readdirSync(SPECS, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts'))
    .sort((a, b) => a.length - b.length)
    .sort((a, b) => b.endsWith('index.ts') - a.endsWith('index.ts'));
  const modules = await evaluate(files);
  const places = new Map(files.flatMap((file, index) => placesIn(file, modules[index])));
  return modules[files.indexOf('index.ts')].PROGRAMS.map((spec) => ({ names: spec.names, ...places.get(spec) }));
}

async function evaluate(files) {
  const contents = `module.exports = [${files.map((file) => `require('./${file}')`)}];`;
  const stdin = { contents, resolveDir: SPECS };
  const { outputFiles } = await build({ stdin, bundle: true, platform: 'node', write: false });
  const module = {};
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

/** Each exported value, and each item of an exported list. */
function placesIn(file, exports) {
  return Object.entries(exports).flatMap(([name, value]) =>
    Array.isArray(value)
      ? value.map((item, index) => [item, { file, member: `${name}[${index}]` }])
      : [[value, { file, member: name }]],
  );
}
