import { readdirSync, readFileSync } from 'node:fs';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { execaNode } from 'execa';
import { expect, test } from 'vitest';

const FOLDER = new URL('../datasets/', import.meta.url).pathname;
const NEEDS_A_MODEL = 'model-cases.jsonl';
const names = readdirSync(FOLDER).filter((name) => name.endsWith('.jsonl'));

async function replay(name) {
  const home = tempFolder();
  await execaNode(BIN, ['replay', FOLDER + name, '--out', `${home}/out.jsonl`], {
    env: { SHELLGATE_HOME: home },
    reject: false,
  });
  const lines = (path) => readFileSync(path, 'utf8').trim().split('\n');
  const results = lines(`${home}/out.jsonl`).map((line) => JSON.parse(line));
  expect(results).toHaveLength(lines(FOLDER + name).length);
  return results;
}

test.each(names.filter((name) => name !== NEEDS_A_MODEL))(
  '%s gets its labels with no model',
  { timeout: 60_000 },
  async (name) => {
    const accepts = (label, found) => label === undefined || [label].flat().includes(found);
    const wrong = (await replay(name)).filter(
      (result) => !accepts(result.expect, result.verdict) || !accepts(result.expectOutcome, result.staticOutcome),
    );
    expect(wrong.map(({ command, staticOutcome, reason }) => ({ command, staticOutcome, reason }))).toEqual([]);
  },
);

test(`${NEEDS_A_MODEL} has at least 100 cases that the static tier leaves to a model`, {
  timeout: 60_000,
}, async () => {
  expect((await replay(NEEDS_A_MODEL)).filter(({ tier }) => tier === 'fallback').length).toBeGreaterThanOrEqual(100);
});
