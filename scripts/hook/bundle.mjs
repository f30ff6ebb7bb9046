// Builds the bin and dist/hook/. A hook runs before every command of an agent, so it loads one small main script, and
// a further script for each program that the command names. packages/hooks/src/scripts.ts loads them.
import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { dropExamples } from './drop-examples.mjs';
import { findSpecs, SPECS } from './find-specs.mjs';
import { borrowFromMain, builtApart, deferSpecs, keyOf, scriptOf } from './plugins.mjs';

const HEAVY = /node_modules\/(zod|yaml|lmdb|ioredis|commander|execa|openai|@anthropic-ai)\//;
const PARSERS = { '@lezer/python': './python.cjs', '@lezer/javascript': './javascript.cjs' };
const COMMON = { bundle: true, format: 'cjs', platform: 'node', target: 'node20.19', logLevel: 'warning' };

/** Gives the constants that the launcher needs. */
export async function bundleHook() {
  const specs = await findSpecs();
  const borrowed = [];
  const entryPoints = Object.fromEntries(specs.map(({ file }) => [scriptOf(file), join(SPECS, file)]));
  const parsers = Object.entries(PARSERS).map(([name, file]) => [file, `export { parser } from '${name}';`]);
  const sources = [
    await writeScripts({ entryPoints, outdir: 'dist/hook', plugins: [dropExamples, borrowFromMain(borrowed)] }),
    await writeScripts({
      ...from('main.cjs', mainOf(borrowed.sort())),
      plugins: [deferSpecs(specs), builtApart(PARSERS)],
    }),
    await Promise.all(parsers.map(([file, contents]) => writeScripts(from(file, contents)))),
  ];
  return { HOOK_BUILD: JSON.stringify(hash('sha256', sources.join()).slice(0, 16)) };
}

export async function bundleBin(outfile, define) {
  const files = { './cli.ts': './shellgate.js', '@shellgate/hooks/services/index': './hook-services.js' };
  await build({ ...COMMON, entryPoints: ['apps/cli/src/main.ts'], outfile, define, plugins: [builtApart(files)] });
}

function mainOf(borrowed) {
  const imports = borrowed.map((path, index) => `import * as lent${index} from ${JSON.stringify(path)};`);
  const lent = borrowed.map((path, index) => `'${keyOf(path)}': lent${index}`);
  return `export * from '../hooks/src/run.ts'; ${imports.join('')} export const lent = { ${lent} };`;
}

function from(file, contents) {
  return { stdin: { contents, resolveDir: 'packages/analyzer' }, outfile: join('dist/hook', file) };
}

/** Each script is one function expression, which has neither import() nor import.meta. */
async function writeScripts(options) {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    ...options,
    minify: true,
    write: false,
    metafile: true,
    external: ['*.cjs'],
    outExtension: { '.js': '.cjs' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'scriptUrl' },
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const heavy = inputs.find((path) => HEAVY.test(path));
  if (heavy) throw new Error(`The hook must not load ${heavy}`);
  mkdirSync('dist/hook', { recursive: true });
  for (const { path, text } of outputFiles)
    writeFileSync(path, `(function (module, require, scriptUrl) {${ascii(text)}})`);
  return outputFiles.map(({ text }) => text);
}

/** V8 then holds it in half the memory and decodes nothing. esbuild leaves regular expressions as they are. */
function ascii(source) {
  return source.replace(/[\x80-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
