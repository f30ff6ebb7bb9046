// Builds the bin and the hook's own bundle. A hook runs before every command of an agent, so both are kept small.
import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { deferSpecs } from './defer-specs.mjs';
import { dropExamples } from './drop-examples.mjs';

const HOOK = 'dist/hook.cjs';
const HEAVY = /node_modules\/(zod|yaml|lmdb|ioredis|commander|execa|openai|@anthropic-ai)\//;
const PARSERS = { '@lezer/python': './hook-python.cjs', '@lezer/javascript': './hook-javascript.cjs' };
const common = { bundle: true, format: 'cjs', platform: 'node', target: 'node20.19', logLevel: 'warning' };

/** Gives the constants that the launcher needs. */
export async function bundleHook() {
  const { metafile } = await build({
    ...common,
    entryPoints: ['packages/hooks/src/run.ts'],
    outfile: HOOK,
    minify: true,
    legalComments: 'external',
    metafile: true,
    plugins: [deferSpecs, dropExamples, builtApart(PARSERS)],
    // The launcher compiles this file as a plain script, which has neither import() nor import.meta.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
  });
  const heavy = Object.keys(metafile.outputs[HOOK].inputs).find((path) => HEAVY.test(path));
  if (heavy) throw new Error(`The hook's bundle must not hold ${heavy}`);
  // In ASCII, V8 holds it in half the memory and decodes nothing. esbuild leaves regular expressions as they are.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = readFileSync(HOOK, 'utf8').replace(/[\x80-\uffff]/g, escaped);
  writeFileSync(HOOK, `(function (module, require, bundleUrl) {${source}})`);

  for (const [name, file] of Object.entries(PARSERS)) {
    const stdin = { contents: `export { parser } from '${name}';`, resolveDir: 'packages/analyzer' };
    await build({ ...common, stdin, outfile: `dist/${file}`, minify: true });
  }
  return { HOOK_BUILD: JSON.stringify(hash('sha256', source).slice(0, 16)) };
}

export async function bundleBin(outfile, define) {
  const files = { './cli.ts': './shellgate.js', '@shellgate/hooks/services/index': './hook-services.js' };
  await build({ ...common, entryPoints: ['apps/cli/src/main.ts'], outfile, define, plugins: [builtApart(files)] });
}

/** Leaves these imports out of a bundle, and points them at their files in dist/. */
function builtApart(files) {
  const resolve = ({ path }) => files[path] && { path: files[path], external: true };
  return { name: 'built-apart', setup: ({ onResolve }) => onResolve({ filter: /./ }, resolve) };
}
