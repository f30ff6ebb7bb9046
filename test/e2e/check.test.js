import { BIN } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { execaNode } from 'execa';
import { describe, expect, test } from 'vitest';

const cwd = tempFolder({ 'clean.sh': 'rm -rf "$HOME"\n' });

function check(words, { env, ...options } = {}) {
  return execaNode(BIN, ['check', ...words], {
    cwd,
    reject: false,
    env: { SHELLGATE_HOME: tempFolder(), ...env },
    ...options,
  });
}

describe('shellgate check', { timeout: 60_000 }, () => {
  test.each([
    ['ls', 0, /^GREEN /],
    ['git push -f', 3, /^YELLOW .*\n {2}Try: .*--force-with-lease/],
    ['sh clean.sh', 4, /^RED .*wipe\.system/],
  ])('%s exits with %i', async (command, exitCode, output) => {
    expect(await check([command])).toMatchObject({ exitCode, stdout: expect.stringMatching(output) });
  });

  test('what is installed here does not count for another distribution', async () => {
    const tools = tempFolder({ apt: '' });
    const env = { PATH: `${tools}:${process.env.PATH}` };
    expect((await check(['--os', 'Alpine', 'apt install jq'], { env })).stdout).toMatch(/platform\.mismatch/);
  });

  test('reads the command from stdin, and prints JSON', async () => {
    const { stdout } = await check(['--json', '-'], { input: 'frobnicate' });
    expect(JSON.parse(stdout)).toMatchObject({ verdict: 'YELLOW', code: 'unknown.program', tier: 'fallback' });
  });

  test('explains each part, and keeps terminal escapes as text', async () => {
    const { stdout } = await check(['--explain', "cat a | tee $'/opt/\\e[2Jx'"]);
    expect(stdout).toMatch(/cat a\n {2}allow +read\.workspace .*\ntee .*\n {2}ask +write\.outside/);
    expect(stdout).not.toContain('\x1b');
  });

  test('explains where an effect lands, and names a program once', async () => {
    expect((await check(['--explain', 'dropdb -h db.example a'])).stdout).toMatch(/destination=\{.*"db.example"/);
    expect((await check(['npm publish'])).stdout).toMatch(/^YELLOW `npm publish` would publish\. /);
  });

  test.each([
    [[''], /command: is empty/],
    [['--shell', 'fish', 'ls'], /context\.shell/],
    [['ls', 'extra'], /too many arguments/],
    [[`${'$('.repeat(100)}${')'.repeat(100)}`], /nested deeper/],
  ])('bad input exits with 2: %#', async (words, message) => {
    expect(await check(words)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  });

  test('asks the configured model', async () => {
    const model = await startModelServer();
    const env = {
      SHELLGATE_LLM_PROVIDER: 'openai',
      SHELLGATE_LLM_BASE_URL: `${model.url}/v1`,
      SHELLGATE_LLM_API_KEY: 'test-key',
    };
    const { stdout } = await check(['--json', 'frobnicate'], { env }).finally(() => model.close());
    expect(JSON.parse(stdout).tier).toBe('llm');
  });
});

test('a reader that leaves early is no fault', async () => {
  const reading = check(['--help']);
  reading.stdout.destroy();
  expect(await reading).toMatchObject({ exitCode: 0, stderr: '' });
});
