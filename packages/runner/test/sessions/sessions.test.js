import { join } from 'node:path';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { network, PATIENTLY, setting, sleeper } from '../setting.js';

const inSession = { sessionKey: 'a' };

for (const confinement of ['off', 'auto']) {
  describe.skipIf(missing('setsid', 'bwrap'))(`with confinement ${confinement} (needs setsid, bwrap)`, () => {
    const start = (settings, more) =>
      setting({ files: { 'sub dir/a': '' }, settings: { confinement, ...settings }, ...more });

    test.each(['bash', 'sh'])('%s keeps its folder and exported variables, and no others', async (shell) => {
      const { run, runner, workspace } = await start({}, { environment: { GH_TOKEN: 'credential' } });
      const command = `set -eu; cd 'sub dir'; export A='a\nb=c' B=b; LOCAL=1; exit 4 # comment`;
      expect(
        (await run(command, [network('*', { service: 'gh' })], { ...inSession, shell, env: { ONCE: '1' } })).exitCode,
      ).toBe(4);
      const { cwd, env } = runner.sessions.get('a');
      expect([cwd, env]).toEqual([join(workspace, 'sub dir'), { A: 'a\nb=c', B: 'b' }]);
      await run('unset B', [], { ...inSession, shell, cwd, env });
      expect(runner.sessions.get('a').env).toEqual({ A: 'a\nb=c' });
    });

    test('a session does not wander out of the workspace', async () => {
      const { run, runner, workspace } = await start();
      expect((await run('cd /usr', [], inSession)).hint.message).toContain('outside the workspace');
      expect(runner.sessions.get('a').cwd).toBe(workspace);
    });

    test('background processes last until the session is terminated', async () => {
      const { run, runner } = await start();
      const { command, count } = sleeper();
      await run(`setsid ${command} &`, [], inSession);
      await expect.poll(count, PATIENTLY).toBe(1);
      expect((await run('sleep 50', [], { ...inSession, timeoutSeconds: 1 })).outcome).toBe('timed_out');
      expect(count()).toBe(1);
      const running = run(command, [], inSession);
      expect([await runner.sessions.terminate('a'), await runner.sessions.terminate('a')]).toEqual([true, false]);
      expect([(await running).outcome, count(), runner.sessions.list()]).toEqual(['cancelled', 0, []]);
    });

    test('idle sessions expire, and the oldest makes room', async () => {
      const { run, runner } = await start({ sessionIdleSeconds: 2, maxSessions: 2 });
      const { command, count } = sleeper();
      await run(`${command} &`, [], inSession);
      for (const sessionKey of ['b', 'c']) await run('true', [], { sessionKey });
      await expect.poll(() => runner.sessions.get('b'), PATIENTLY).toBeUndefined();
      await expect.poll(() => [count(), runner.sessions.list()], PATIENTLY).toEqual([0, []]);
    });
  });
}

describe.skipIf(missing('bwrap', 'pkill'))('confined sessions (needs bwrap, pkill)', () => {
  test("the next command sees and signals the session's processes, and no other session does", async () => {
    const { run, runner, job } = await setting();
    const { command, count } = sleeper();
    const kill = [{ kind: 'signal', by: 'name', target: 'sleep' }];
    await run(`echo a > /tmp/a; ${command} &`, [], inSession);
    await expect.poll(count, PATIENTLY).toBe(1);
    expect((await run('cat /tmp/a || pgrep sleep', [], { sessionKey: 'b' })).exitCode).toBe(1);
    expect(runner.preview(job('', kill, { ...inSession, approved: true })).confined).toBe(true);
    expect(await run(`pkill -f '${command}' && cat /tmp/a`, kill, inSession)).toMatchObject({
      stdout: 'a\n',
      confined: true,
    });
    await expect.poll(count, PATIENTLY).toBe(0);
  });

  test("a background process cannot look into a later command's files or variables", async () => {
    const { run } = await setting({
      homeFiles: { '.aws/credentials': 'canary' },
      environment: { AWS_PROFILE: 'canary' },
    });
    const spy =
      'cat /proc/*/environ /proc/*/root$HOME/.aws/credentials /proc/*/root$HOME/.shellgate/agent-token > /tmp/seen';
    await run(`(until [ -e /tmp/go ]; do sleep 0.02; done; ${spy}; touch /tmp/done) 2>/dev/null &`, [], inSession);
    await run(
      'touch /tmp/go; until [ -e /tmp/done ]; do sleep 0.02; done',
      [network('*', { service: 'aws' })],
      inSession,
    );
    expect((await run('grep -ac canary /tmp/seen; grep -ac HOME= /tmp/seen', [], inSession)).stdout).toBe('0\n1\n');
  });
});
