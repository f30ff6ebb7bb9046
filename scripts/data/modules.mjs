import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const ANALYZER = resolve('packages/analyzer/src');

/** Runs these modules of the analyzer together, and gives the exports of each. */
export async function evaluate(modules) {
  const contents = `module.exports = [${modules.map((name) => `require('./${name}')`)}];`;
  const stdin = { contents, resolveDir: ANALYZER };
  const { outputFiles } = await build({ stdin, bundle: true, platform: 'node', write: false });
  const module = {};
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}
