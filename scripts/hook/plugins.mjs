import { fileURLToPath } from 'node:url';
import { evaluate, moduleAt } from './modules.mjs';

/** Has the main script load the script of these modules when one of their functions is first called. */
export function defer(script, modules) {
  return replaceModules(async (module) => {
    if (!modules.includes(module)) return undefined;
    const [exports] = await evaluate([module]);
    return Object.entries(exports).map(([name, value]) => {
      if (typeof value !== 'function') throw new Error(`The hook defers ${module}, so ${name} must be a function`);
      return `export const ${name} = (...args) => require('./${script}').${name}(...args);`;
    });
  });
}

export const deferSpecs = replaceModules((module) => {
  const standIn = fileURLToPath(new URL('built-in-program.js', import.meta.url));
  return module === 'programs/index.ts' ? [`export * from ${JSON.stringify(standIn)};`] : undefined;
});

/** Has a script take each module that is not its own from the main script. `borrowed` gathers their exports' names. */
export function borrowFromMain(own, borrowed) {
  return replaceModules(async (module) => {
    if (own.test(module)) return undefined;
    const names = Object.keys((await evaluate([module]))[0]);
    borrowed.set(module, names);
    const lines = names.map((name) => `export const ${name} = /* @__PURE__ */ (() => lent.${name})();`);
    return [`const lent = require('./main.cjs').lend['${module}']();`, ...lines];
  });
}

/** The main script's side of `borrowFromMain`. Plain objects, made when asked for, cost nothing at start-up. */
export function lending(borrowed) {
  const modules = [...borrowed].sort();
  const imports = modules.map(([module], index) => `import * as m${index} from './${module}';`);
  const lenders = modules.map(
    ([module, names], index) => `'${module}': () => ({ ${names.map((name) => `${name}: m${index}.${name}`)} })`,
  );
  return `${imports.join('')} export const lend = { ${lenders} };`;
}

/** Leaves these imports out of a bundle, and points them at their files in dist/. */
export function builtApart(files) {
  const resolve = ({ path }) => files[path] && { path: files[path], external: true };
  return { name: 'built-apart', setup: ({ onResolve }) => onResolve({ filter: /./ }, resolve) };
}

function replaceModules(linesFor) {
  async function load({ path }) {
    const lines = await linesFor(moduleAt(path));
    return lines && { contents: lines.join('\n') };
  }
  return { name: 'replace-modules', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, load) };
}
