// Replays many records through the built command, and compares its rate with the same evaluator called in a loop.
// node test/bench/replay.js [RECORDS] [DATASET.jsonl]
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '@shellgate/test-support/folders';
import { build } from 'esbuild';
import { execaNode } from 'execa';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [count = '1000000', dataset] = process.argv.slice(2);
const folder = tempFolder();
const BUILT_IN = [
  'git status --short && git diff --stat',
  'grep -rn "TODO" src --include=*.ts | head -20',
  'cd packages/api && npm test 2>&1 | tail -30',
  'find . -name "*.py" -not -path "./.venv/*" | xargs wc -l',
  "sed -n '1,80p' src/index.ts",
  'rm -rf dist && mkdir -p dist && cp -r public/* dist/',
  'git push origin main',
  'frob --all',
].map((command) => JSON.stringify({ command, context: { os: 'linux', shell: 'bash', cwd: '/srv/app' } }));

const lines = dataset ? readFileSync(dataset, 'utf8').trim().split('\n') : BUILT_IN;
const rounds = Math.ceil(Number(count) / lines.length);
const records = rounds * lines.length;
const [sample, input] = [join(folder, 'sample.jsonl'), join(folder, 'input.jsonl')];
const block = `${lines.join('\n')}\n`;
appendFileSync(sample, block);
for (let round = 0; round < rounds; round++) appendFileSync(input, block);

const loop = join(folder, 'loop.mjs');
await build({
  stdin: {
    resolveDir: inRepository('apps/cli'),
    contents: `
      import { readFileSync } from 'node:fs';
      import { loadSettings } from '@shellgate/gate';
      import { createEvaluator } from '@shellgate/gate/internal';
      const records = readFileSync(process.argv[2], 'utf8').trim().split('\\n').map((line) => JSON.parse(line));
      const evaluator = createEvaluator({ settings: loadSettings(), onWarning: console.error });
      for (let round = 0; round < ${rounds}; round++) {
        for (const record of records) await evaluator.evaluate(record, { files: record.files ?? {} });
      }
      evaluator.close();`,
  },
  outfile: loop,
  bundle: true,
  platform: 'node',
  format: 'esm',
  banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  external: ['lmdb'],
  logLevel: 'error',
});

const inProcess = await measure(loop, [sample]);
report('in-process', inProcess);
report('replay', await measure(inRepository('dist/shellgate.js'), ['replay', input]));
report(
  'replay --out',
  await measure(inRepository('dist/shellgate.js'), ['replay', input, '--out', join(folder, 'out')]),
);

/** Processor time, which other work on the machine disturbs less than the clock. */
async function measure(script, args) {
  const probe = "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
  const options = { nodeOptions: ['--import', probe], env: { SHELLGATE_HOME: folder }, reject: false };
  const { stderr, exitCode } = await execaNode(script, args, options);
  if (exitCode !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.split('\n').at(-1));
  return { rate: records / ((userCPUTime + systemCPUTime) / 1e6), megabytes: maxRSS / 1024 };
}

function report(name, { rate, megabytes }) {
  const share = ((100 * rate) / inProcess.rate).toFixed(0);
  console.log(
    `${name.padEnd(13)} ${records} records, ${rate.toFixed(0)}/s, ${share}% of in-process, peak ${megabytes.toFixed(0)} MB`,
  );
}
