import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { read, remove, setting } from '../setting.js';

function pathWith(script, more) {
  const folder = tempFolder({ 'bin/bwrap': `#!/bin/sh\n${script}`, ...more });
  chmodSync(join(folder, 'bin/bwrap'), 0o755);
  return { PATH: `${folder}/bin:${process.env.PATH}` };
}

describe.skipIf(missing('bwrap'))('choosing a sandbox (needs bwrap)', () => {
  test('without bubblewrap there is none, and start-up says how to get it', async () => {
    const { runner, run } = await setting({ environment: { PATH: tempFolder() } });
    expect(runner.sandbox).toEqual({
      kind: 'none',
      advice: expect.stringMatching(/bwrap is not installed.*apt install/),
    });
    expect(await run(['/bin/true'])).toMatchObject({ exitCode: 0, confined: false });
  });

  test.each([
    ['refuses', 'echo "No permissions to create new namespace" >&2; exit 1', 'No permissions'],
    [
      'AppArmor stops',
      'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1',
      '/bin/bwrap flags=(unconfined)',
    ],
    ['does nothing', 'exit 0', 'did not start'],
  ])('a bubblewrap that %s does not count', async (_, script, cause) => {
    const { runner } = await setting({ environment: pathWith(script) });
    expect(runner.sandbox).toEqual({ kind: 'none', advice: expect.stringContaining(cause) });
  });

  test("a project's own bwrap is passed over", async () => {
    const { runner } = await setting({ environment: pathWith('exit 1', { 'pyvenv.cfg': '' }) });
    expect(runner.sandbox).toEqual({ kind: 'bubblewrap' });
  });

  test('a command that names thousands of files still runs', async () => {
    const names = Array.from({ length: 5000 }, (_, index) => `file-${index}`);
    const { run, workspace } = await setting({ files: Object.fromEntries(names.map((name) => [name, 'a'])) });
    const paths = names.map((name) => join(workspace, name));
    expect(
      (
        await run(
          'cat file-* | wc -c',
          paths.map((path) => read(path)),
        )
      ).stdout,
    ).toBe('5000\n');
    const { checkpoint } = await run(
      'rm file-*',
      paths.map((path) => remove(path)),
    );
    expect([checkpoint.changes.length, checkpoint.total]).toEqual([1000, 5000]);
  });
});
