import { cpSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { PROGRAMS } from '../../packages/analyzer/src/programs/index.ts';
import { Scripts } from '../../packages/hooks/src/scripts.ts';
import { pageOf } from '../../scripts/hook/pages.mjs';

vi.setConfig({ testTimeout: 60_000 });

test("every program's name leads to its own spec", () => {
  const { require } = new Scripts(join(dirname(BIN), 'hook'), { read: () => undefined });
  for (const { names } of PROGRAMS) {
    for (const name of names) {
      const { script, keys } = require(pageOf(name)).find((place) => place.names.includes(name));
      expect(keys.reduce((value, key) => value[key], require(script)).names, name).toEqual(names);
    }
  }
});

test.each([
  ['inline.cjs', 'Bash', `node -e 'console.log(1)'`],
  ['windows.cjs', 'PowerShell', 'Get-ChildItem'],
  [pageOf('wc'), 'Bash', 'wc -l a.txt'],
])('without %s, only the commands that need it are denied', async (file, tool, command) => {
  const copy = tempFolder({ 'package.json': '{"type":"module"}' });
  cpSync(dirname(BIN), join(copy, 'dist'), { recursive: true });
  rmSync(join(copy, 'dist/hook', file));
  const [cwd, HOME] = [tempFolder(), tempFolder()];
  async function judge(tool_name, text) {
    const input = JSON.stringify({ cwd, tool_name, tool_input: { command: text } });
    const args = [join(copy, 'dist/shellgate.cjs'), 'hook', 'claude'];
    return (await execa(process.execPath, args, { input, env: { HOME }, extendEnv: false })).stdout;
  }
  expect(await judge('Bash', 'pwd')).toContain('"allow"');
  expect(await judge(tool, command)).toMatch(/"deny".*could not be judged.*ENOENT/);
});
