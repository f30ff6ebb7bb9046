import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { agentAt } from './agent.js';

describe.skipIf(missing('bwrap'))('paths beyond the workspace (needs bwrap)', { timeout: 120_000 }, () => {
  test('approved changes in the home folder happen on the host, once', async () => {
    const { passesOnceApproved, home } = await agentAt(tempFolder(), { homeFiles: { log: '', 'old/a': 'a' } });
    await passesOnceApproved('echo ran >> ~/log');
    await passesOnceApproved('rm -r ~/old');
    expect(readFileSync(join(home, 'log'), 'utf8')).toBe('ran\n');
    expect(existsSync(join(home, 'old'))).toBe(false);
  });

  test("a change to the host's temp files fails with a hint, whose needs go to a person", async () => {
    const { execute, passes, passesOnceApproved } = await agentAt(tempFolder({ a: 'a' }));
    const folder = tempFolder({ log: 'old\n', 'inner/x': 'x' });
    for (const command of [`cp a ${folder}/`, `echo new >> ${folder}/log`, `rm -rf ${folder}/inner`]) {
      const { exitCode, hint } = (await execute(command)).result;
      expect(exitCode, command).toBe(1);
      await passesOnceApproved(command, { needs: hint.needs });
    }
    expect(readdirSync(folder)).toEqual(['a', 'log']);
    expect((await passes(`cat ${folder}/log`)).stdout).toBe('old\nnew\n');
    const { needs } = (await execute(`rm -rf ${folder}`)).result.hint;
    await passesOnceApproved(`rm -rf ${folder}`, { needs });
    expect(existsSync(folder)).toBe(false);
  });

  test("beside unseen code the hint comes although the command succeeds, and nothing of the host's shows", async () => {
    const { passes } = await agentAt(tempFolder({ 'package.json': '{"scripts":{"test":"node --test"}}' }));
    const folder = tempFolder({ x: 'x' });
    await passes(`cat ${folder}/x`);
    const { hint, stdout } = await passes(`npm test; rm -f ${folder}/x; ls /tmp`);
    expect(hint.needs).toEqual({ write: [folder] });
    expect(stdout).not.toContain(folder.split('/').at(-1));
    expect(readdirSync(folder)).toEqual(['x']);
  });

  test('a file moved to a new temp path is there for the next command, and undo brings it back', async () => {
    const workspace = tempFolder({ a: 'a' });
    const { execute, passes, server } = await agentAt(workspace);
    const { id } = await execute(`mv a ${workspace}-moved`);
    expect((await passes(`cat ${workspace}-moved`)).stdout).toBe('a');
    expect(existsSync(`${workspace}-moved`)).toBe(false);
    await server.request('POST', `/executions/${id}/undo`);
    expect(readdirSync(workspace)).toEqual(['a']);
  });

  test('a workspace behind a link, with spaces in its names, goes by either path', async () => {
    const root = tempFolder({ 'my project/a': 'a' });
    const link = join(root, 'my link');
    symlinkSync(join(root, 'my project'), link);
    const { passes } = await agentAt(link);
    const commands = [`cat '${link}/a'`, `cd "${link}" && cat a`, `cat ${root}/my\\ link/a`, ['cat', `${link}/a`]];
    const results = await Promise.all(commands.map((command) => passes(command)));
    expect(results.map(({ stdout }) => stdout)).toEqual(['a', 'a', 'a', 'a']);
    expect((await passes(`echo b > '${link}/b'`)).checkpoint.changes).toMatchObject([{ path: 'b' }]);
  });
});
