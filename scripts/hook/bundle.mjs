// Builds the bin and dist/hook/. A hook runs before every command of an agent, so it loads one small main script, and
// further scripts only for the programs and languages in the command. packages/hooks/src/scripts.ts loads them.
// `shellgate check` is one more such script.
import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { dropExamples } from '../drop-examples.mjs';
import { englishZod } from '../english-zod.mjs';
import { findSpecs } from './find-specs.mjs';
import { ANALYZER } from './modules.mjs';
import { pagesOf } from './pages.mjs';
import { borrowFromMain, builtApart, defer, deferSpecs, lending } from './plugins.mjs';

const FOLDER = 'dist/hook';
const SPECS = /^(programs|languages)\/|^spec\/source-files/;
/** What few commands need. A part holds the modules that are its `own`, and borrows the rest from the main script. */
const PARTS = [
  { script: 'registries.cjs', entries: ['registries/index.ts'], own: /^registries\// },
  { script: 'inline.cjs', entries: ['inline/index.ts'], own: /^(inline|languages)\/|^spec\/source-files/ },
  {
    script: 'windows.cjs',
    entries: ['syntax/cmd/read.ts', 'syntax/powershell/read.ts', 'programs/windows/find.ts'],
    own: /^(programs|languages|syntax\/(cmd|powershell|session))\b/,
  },
];
/** `shellgate check` borrows the analyzer, and the class of the errors that it throws. */
const OWN_IN_CHECK = /^\.\.\/(?!.*protocol\/src\/errors\.ts)/;
const HEAVY = /node_modules\/(zod|yaml|lmdb|ioredis|commander|execa|openai|@anthropic-ai)\//;
const PARSERS = { '@lezer/python': './python.cjs', '@lezer/javascript': './javascript.cjs' };
const COMMON = { bundle: true, format: 'cjs', platform: 'node', target: 'node20.19', logLevel: 'warning' };

/** Gives the constants that the launcher needs. */
export async function bundleHook() {
  const specs = await findSpecs();
  mkdirSync(FOLDER, { recursive: true });
  writeTable(specs);

  const borrowed = new Map();
  const entryPoints = specs.map(({ module }) => [specScript(module), join(ANALYZER, module)]);
  const borrowing = (own) => [borrowFromMain(own, borrowed), dropExamples, builtApart(PARSERS)];
  const others = await Promise.all([
    writeScripts({ entryPoints: Object.fromEntries(entryPoints), outdir: FOLDER, plugins: borrowing(SPECS) }),
    ...PARTS.map(({ script, entries, own }) =>
      writeScript(script, entries.map((module) => `export * from './${module}';`).join(''), {
        plugins: borrowing(own),
      }),
    ),
    writeScript('check.cjs', `export { run } from '../../../apps/cli/src/check-alone.ts';`, {
      plugins: [...borrowing(OWN_IN_CHECK), englishZod],
      mayLoad: /zod|yaml|commander/,
    }),
    ...Object.entries(PARSERS).map(([name, script]) => writeScript(script, `export { parser } from '${name}';`)),
  ]);
  const main = await writeScript('main.cjs', `export * from '../../hooks/src/run.ts'; ${lending(borrowed)}`, {
    plugins: [deferSpecs, ...PARTS.map(({ script, entries }) => defer(script, entries))],
  });
  return { HOOK_BUILD: JSON.stringify(hash('sha256', [main, others].join()).slice(0, 16)) };
}

export async function bundleBin(outfile, define) {
  const files = { './cli.ts': './shellgate.js', '@shellgate/hooks/services/index': './hook-services.js' };
  await build({ ...COMMON, entryPoints: ['apps/cli/src/main.ts'], outfile, define, plugins: [builtApart(files)] });
}

function specScript(module) {
  return module.replace(/^programs(.*)\.ts$/, 'spec$1').replaceAll('/', '-');
}

function writeTable(specs) {
  const places = specs.map(({ names, module, keys }) => ({ names, script: `./${specScript(module)}.cjs`, keys }));
  for (const [page, listed] of pagesOf(places)) writeFileSync(join(FOLDER, page), JSON.stringify(listed));
}

function writeScript(name, contents, options) {
  return writeScripts({ stdin: { contents, resolveDir: ANALYZER }, outfile: join(FOLDER, name), ...options });
}

/** Each script is one function expression, which has neither import() nor import.meta. */
async function writeScripts({ mayLoad, ...options }) {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    ...options,
    minify: true,
    write: false,
    metafile: true,
    external: ['*.cjs'],
    alias: { 'node:crypto': './packages/hooks/src/light-crypto.ts' },
    outExtension: { '.js': '.cjs' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': 'scriptFolder' },
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const heavy = inputs.find((path) => HEAVY.test(path) && !mayLoad?.test(path));
  if (heavy) throw new Error(`The hook must not load ${heavy}`);
  for (const { path, text } of outputFiles)
    writeFileSync(path, `(function (module, require, scriptFolder) {${ascii(text)}})`);
  return outputFiles.map(({ text }) => text);
}

/** V8 then holds it in half the memory and decodes nothing. esbuild leaves regular expressions as they are. */
function ascii(source) {
  return source.replace(/[\x80-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
