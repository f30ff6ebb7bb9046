import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '@shellgate/test-support/folders';
import { build } from 'esbuild';
import { execaNode } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { FULL } from './fleet.js';

const READERS = [
  'options',
  'bash',
  'sed',
  'awk',
  'SQL',
  'find',
  'inline code',
  'PowerShell',
  'cmd',
  'secrets',
  'datasets',
  'policies',
];
/** At this size, work that grows with the square of the text passes the full form's cap. The short form looks for hangs. */
const EFFORT = FULL
  ? { spoiled: 5000, pumped: 400, size: 60_000, mostCpuMs: 2000 }
  : { spoiled: 300, pumped: 15, size: 10_000, mostCpuMs: 10_000 };
const HEAP_MB = 512;

const repository = fileURLToPath(new URL('../..', import.meta.url));
const fuzzer = join(tempFolder(), 'fuzzer.mjs');

beforeAll(async () => {
  const banner = { js: "const require = (await import('node:module')).createRequire(import.meta.url);" };
  const entryPoints = [join(repository, 'test/stress/fuzz/main.js')];
  await build({ entryPoints, outfile: fuzzer, bundle: true, format: 'esm', platform: 'node', banner });
}, 60_000);

test.each(READERS)(
  'the reader of %s neither crashes nor hangs',
  { timeout: FULL ? 900_000 : 120_000 },
  async (reader) => {
    const task = JSON.stringify({ repository, folder: tempFolder(), reader, ...EFFORT });
    const options = { nodeOptions: [`--max-old-space-size=${HEAP_MB}`], timeout: FULL ? 850_000 : 110_000 };
    const { faults, ...figures } = JSON.parse((await execaNode(fuzzer, [task], options)).stdout);
    expect(faults).toEqual([]);
    expect(figures.inputs).toBeGreaterThanOrEqual(EFFORT.spoiled + EFFORT.pumped);
    if (FULL) console.log(reader, figures);
  },
);
