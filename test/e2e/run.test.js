import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { tempRepository } from '@shellgate/test-support/hooks';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 90_000 });

const SECRET = 'zq81Kfm2Lp09xWv7Tt';
const BYTES = Buffer.from(Array.from({ length: 3_000_000 }, (_, index) => index % 251));

function setUp() {
  const HOME = tempFolder({ canary: 'intact' });
  const cwd = tempRepository(
    {
      '.gitignore': '.env\n',
      'a.test.js': "require('node:fs').appendFileSync(process.env.CANARY, '!');",
      'src/conf.txt': `é ${SECRET}\n`,
    },
    { '.env': `API_TOKEN=${SECRET}\n`, 'notes.md': 'the only copy', 'data.bin': BYTES },
  );
  const env = { HOME, CANARY: join(HOME, 'canary'), COLOUR: 'blue' };
  const cli = (words, options) => runCli(words, { cwd, env, ...options });
  const run = (words, options) => cli(['run', '--', ...[words].flat()], options);
  return { HOME, cwd, cli, run, canary: () => readFileSync(env.CANARY, 'utf8') };
}

describe.skipIf(missing('bwrap', 'git'))('shellgate run (needs bwrap and git)', () => {
  test('the audit log has what a command needed, and replays to the same verdicts', async () => {
    const { HOME, cli, run } = setUp();
    await run('pwd');
    await cli(['run', '--needs', '{"network":true}', '--', 'pwd']);
    const log = join(HOME, 'log.jsonl');
    await cli(['audit', 'export', '--out', log]);
    expect(readFileSync(log, 'utf8')).toContain('"needs":{"network":true}');
    const { baseline } = JSON.parse((await cli(['replay', log, '--baseline', log, '--json'])).stdout);
    expect(baseline).toMatchObject({ loosened: [], tightened: [], notInBaseline: 0 });
  });

  test('undo names --force where it would overwrite a later edit', async () => {
    const { cwd, cli, run } = setUp();
    await run('echo one >> notes.md');
    writeFileSync(join(cwd, 'notes.md'), 'later');
    expect((await cli(['undo'])).stderr).toMatch(/later edits to notes.md. Nothing was undone. Add --force/);
  });

  test('passes on the folder, variables, input, both streams and the exit code, less the secrets', async () => {
    const { cwd, run } = setUp();
    expect(await run('cat conf.txt; echo "$COLOUR" >&2; exit 7', { cwd: join(cwd, 'src') })).toMatchObject({
      stdout: 'é [REDACTED]',
      stderr: 'blue',
      exitCode: 7,
    });
    expect((await run(['wc', '-l'], { input: 'a\nb\n' })).stdout).toBe('2');
    expect((await run(['no-such-program', 'a'])).exitCode).toBe(127);
    const { stdout } = await run(['cat', 'data.bin'], { encoding: 'buffer', stripFinalNewline: false });
    expect(BYTES.equals(stdout)).toBe(true);
  });

  test('confines unseen code, and gives more only once a person allows it', async () => {
    const { cli, run, canary } = setUp();
    const [, needs] = /--needs '(.*)'/.exec((await run(['node', '--test'])).stderr);
    const again = () => cli(['run', '--needs', needs, '--', 'node', '--test']);
    const { exitCode, stderr } = await again();
    expect([exitCode, canary()]).toEqual([3, 'intact']);
    await cli(['allow', /shellgate allow (\w+)/.exec(stderr)[1]]);
    expect([(await again()).exitCode, canary()]).toEqual([0, 'intact!']);
    expect((await again()).exitCode).toBe(3);
  });

  test('can be undone', async () => {
    const { cwd, cli, run } = setUp();
    await run(['rm', 'notes.md']);
    expect(existsSync(join(cwd, 'notes.md'))).toBe(false);
    await cli(['undo']);
    expect(readFileSync(join(cwd, 'notes.md'), 'utf8')).toBe('the only copy');
  });

  test('streams, and stops the command at a signal', async () => {
    const running = setUp().run('echo started; sleep 60');
    await once(running.stdout, 'data');
    running.kill('SIGINT');
    expect((await running).exitCode).toBe(130);
  });

  test('runs nothing that is RED, outside a project or badly asked for', async () => {
    const { HOME, cli, run } = setUp();
    expect(await run('echo "open')).toMatchObject({ exitCode: 4, stderr: expect.stringContaining('syntax.invalid') });
    expect(await run('ls', { cwd: HOME })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('workspace') });
    expect((await cli(['run', '--needs', '{', '--', 'ls'])).stderr).toContain('--needs');
  });
});
