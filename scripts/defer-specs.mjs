// An esbuild plugin. It replaces the list of all programs with their names and a way to load each one's module,
// because evaluating every spec takes longer than all the rest of a hook's work.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { build } from 'esbuild';

export const deferSpecs = {
  name: 'defer-specs',
  setup({ onLoad }) {
    onLoad({ filter: /analyzer[/\\]src[/\\]programs[/\\]index\.ts$/ }, async ({ path }) => {
      const { programs, modules } = await evaluateAll(dirname(path));
      const places = new Map(modules.flatMap(([file, exports]) => placesIn(file, exports)));
      const entries = programs.map((program) => {
        if (!places.has(program)) throw new Error(`No module exports the spec of ${program.names[0]}`);
        return `{ names: ${JSON.stringify(program.names)}, load: () => ${places.get(program)} }`;
      });
      return { contents: `export const PROGRAMS = [${entries.join(',\n')}];` };
    });
  },
};

/** Index files come first, so that a spec's own module wins over one that gathers many. */
async function evaluateAll(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts') && file !== 'index.ts')
    .map((file) => JSON.stringify(`./${file.replaceAll('\\', '/')}`))
    .sort((a, b) => b.includes('/index.ts') - a.includes('/index.ts') || (a < b ? -1 : 1));
  const modules = files.map((file) => `[${JSON.stringify(file)}, require(${file})]`);
  const contents = `module.exports = { programs: require('./index.ts').PROGRAMS, modules: [${modules}] };`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    platform: 'node',
    write: false,
  });
  const module = {};
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

/** Each exported value, and each item of an exported list, with the expression that gives it. */
function placesIn(file, exports) {
  return Object.entries(exports).flatMap(([name, value]) => {
    const place = `require(${file}).${name}`;
    return Array.isArray(value) ? value.map((item, index) => [item, `${place}[${index}]`]) : [[value, place]];
  });
}
