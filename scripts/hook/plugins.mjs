import { relative } from 'node:path';
import { build } from 'esbuild';
import { SPECS } from './find-specs.mjs';

export const scriptOf = (file) => `spec-${file.replace(/\.ts$/, '').replaceAll('/', '-')}`;
export const keyOf = (path) => relative(SPECS, path).replaceAll('\\', '/');

/** Replaces the list of all programs with their names, and a way to load each one's script. */
export function deferSpecs(specs) {
  const entries = specs.map(
    ({ names, file, member }) =>
      `{ names: ${JSON.stringify(names)}, load: () => require('./${scriptOf(file)}.cjs').${member} }`,
  );
  const contents = `export const PROGRAMS = [${entries}];`;
  return {
    name: 'defer-specs',
    setup: ({ onLoad }) => onLoad({ filter: /analyzer[/\\]src[/\\]programs[/\\]index\.ts$/ }, () => ({ contents })),
  };
}

/** Has a spec's script take the rest of the analyzer from the main script. Adds each such module's path to `borrowed`. */
export function borrowFromMain(borrowed) {
  async function borrow({ path }) {
    if (!relative(SPECS, path).startsWith('..')) return undefined;
    borrowed.push(path);
    const options = {
      entryPoints: [path],
      bundle: true,
      platform: 'node',
      format: 'esm',
      metafile: true,
      write: false,
    };
    const [{ exports }] = Object.values((await build(options)).metafile.outputs);
    const lines = exports.map((name) => `export const ${name} = /* @__PURE__ */ (() => lent.${name})();`);
    return { contents: [`const lent = require('./main.cjs').lent['${keyOf(path)}'];`, ...lines].join('\n') };
  }
  return { name: 'borrow-from-main', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, borrow) };
}

/** Leaves these imports out of a bundle, and points them at their files in dist/. */
export function builtApart(files) {
  const resolve = ({ path }) => files[path] && { path: files[path], external: true };
  return { name: 'built-apart', setup: ({ onResolve }) => onResolve({ filter: /./ }, resolve) };
}
