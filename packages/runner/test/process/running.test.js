import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { PATIENTLY, SERVICE_SECRET, setting, sleeper } from '../setting.js';

const MODES = [
  { name: 'unconfined', confinement: 'off', lacks: false },
  { name: 'confined (needs bwrap)', confinement: 'auto', lacks: missing('bwrap') },
];

for (const { name, confinement, lacks } of MODES) {
  describe.skipIf(lacks)(name, () => {
    const start = (settings, more) => setting({ settings: { confinement, ...settings }, ...more });

    test('reports output, exit code and confinement', async () => {
      const { run } = await start();
      expect(await run(`echo ${SERVICE_SECRET} > /dev/stdout; echo e > /dev/stderr; exit 3`)).toMatchObject({
        ...{ outcome: 'exited', exitCode: 3, stdout: '[REDACTED]\n', stderr: 'e\n' },
        ...{ truncated: false, confined: confinement === 'auto' },
      });
      expect((await run('kill -KILL $$')).exitCode).toBe(137);
    });

    test('runs an argv array without a shell', async () => {
      const { run } = await start();
      expect((await run(['echo', '$HOME; *', '--help'])).stdout).toBe('$HOME; * --help\n');
      expect(await run(['no-such-program'])).toMatchObject({ outcome: 'failed_to_start', exitCode: null });
      expect((await run('true', [], { cwd: '/no/such/folder' })).outcome).toBe('failed_to_start');
    });

    test("passes stdin and the call's variables, and none of the service's", async () => {
      const environment = {
        SHELLGATE_AGENT_TOKEN: 'canary',
        OPENAI_API_KEY: 'canary',
        PIP_INDEX_URL: 'http://a:canary@b',
        WANTED: 'w',
      };
      const { run } = await start({ passVariables: ['WANTED'] }, { environment });
      expect((await run('cat /dev/stdin; echo $A$WANTED', [], { stdin: 'in', env: { A: 'a' } })).stdout).toBe('inaw\n');
      expect((await run('env | grep -c canary')).stdout).toBe('0\n');
    });

    test('runs a command of the greatest allowed length, and reads no profile', async () => {
      const { run } = await start({}, { homeFiles: { '.bashrc': 'echo profile', '.bash_profile': 'echo profile' } });
      expect((await run(`wc -c <<'E'\n${'é$\\"'.repeat(50_000)}\nE`)).stdout.trim()).toBe('250001');
    });

    test('a command that wants a terminal fails at once', async () => {
      const { run } = await start();
      for (const command of ['read answer', 'read answer < /dev/tty']) expect((await run(command)).exitCode).toBe(1);
    });

    test('a verbose command runs to its end', async () => {
      const { run } = await start({ outputLimitBytes: 4096 });
      const result = await run('seq 1 1000000');
      expect(result).toMatchObject({ exitCode: 0, truncated: true, stdoutBytes: 6_888_896 });
      expect(result.stdout).toMatch(/^1\n2\n.*\n1000000\n$/s);
    });

    describe.skipIf(missing('setsid')).each([undefined, 'session'])('in session %s (needs setsid)', (sessionKey) => {
      test('a time-out asks first, then leaves no process', async () => {
        const { run } = await start();
        const { command, count } = sleeper();
        const script = `(trap '' TERM; setsid ${command} &); trap 'echo asked; exit' TERM; ${command} & wait`;
        expect(await run(script, [], { sessionKey, timeoutSeconds: 2 })).toMatchObject({
          outcome: 'timed_out',
          stdout: 'asked\n',
        });
        await expect.poll(count, PATIENTLY).toBe(0);
      });

      test('a cancel leaves no process, however early it comes', async () => {
        const { run } = await start();
        const { command, count } = sleeper();
        for (const wait of [0, 1, 3, 6, 10, 20, 200]) {
          const result = await run(
            `setsid ${command} & ${command}`,
            [],
            { sessionKey },
            { signal: AbortSignal.timeout(wait) },
          );
          expect(result.outcome).toBe('cancelled');
        }
        await expect.poll(count, PATIENTLY).toBe(0);
      });
    });

    test('without a session, nothing outlives the command', async () => {
      const { run } = await start();
      const { command, count } = sleeper();
      expect((await run(`${command} & echo started`)).stdout).toBe('started\n');
      await expect.poll(count, PATIENTLY).toBe(0);
    });

    test('output is live', async () => {
      const { run } = await start();
      const cancelling = new AbortController();
      const result = await run(
        'echo ready; sleep 50',
        [],
        {},
        { signal: cancelling.signal, onOutput: () => cancelling.abort() },
      );
      expect(result).toMatchObject({ outcome: 'cancelled', stdout: 'ready\n' });
    });
  });
}

test('the queue is bounded, keeps its order and lets a waiting job be cancelled', async () => {
  const { run, runCode, runner, workspace } = await setting({
    settings: { confinement: 'off', maxConcurrent: 1, maxQueued: 2 },
  });
  const [first, second] = [new AbortController(), new AbortController()];
  const jobs = [run('sleep 50', [], {}, first), runCode('touch never', {}, second), run('echo third')];
  await expect(run('true')).rejects.toMatchObject({ kind: 'unavailable' });
  second.abort();
  first.abort();
  expect((await Promise.all(jobs)).map(({ outcome }) => outcome)).toEqual(['cancelled', 'cancelled', 'exited']);
  const job = {
    command: 'touch never',
    shell: 'bash',
    cwd: workspace,
    workspace,
    effects: [],
    approved: false,
    env: {},
  };
  expect(await runner.inTurn(job, {}, async () => 'stale')).toEqual({ value: 'stale' });
  expect(existsSync(join(workspace, 'never'))).toBe(false);
  await runner.close();
  await expect(run('true')).rejects.toMatchObject({ kind: 'unavailable' });
});

test('a user who does not exist stops start-up', async () => {
  await expect(setting({ settings: { user: 'no-such-user' } })).rejects.toMatchObject({ field: 'execution.user' });
});

test('the prompt prefix names user, host and folder', async () => {
  const { run, workspace } = await setting({ settings: { confinement: 'off', promptPrefix: true } });
  expect((await run('echo a')).stdout).toMatch(new RegExp(`^\\S+@\\S+:${workspace} \\$ echo a\na\n$`));
});

describe.skipIf(missing('bwrap'))('limits (needs bwrap)', () => {
  const limits = { memoryMiB: 64, processes: 20, fileSizeMiB: 1 };

  test.each([undefined, 'session'])('memory and processes, in session %s', async (sessionKey) => {
    const { runCode } = await setting({ settings: { limits } });
    const memory = await runCode('node -e "kept = Buffer.alloc(128e6, 1); setTimeout(() => {}, 50000)"', {
      sessionKey,
    });
    expect(memory).toMatchObject({ exitCode: 137, stderr: expect.stringContaining('limits.memoryMiB') });
    const processes = await runCode('for n in $(seq 40); do sleep 50 & done; wait', { sessionKey });
    expect(processes).toMatchObject({ exitCode: 137, stderr: expect.stringContaining('limits.processes') });
    expect((await runCode('true', { sessionKey })).exitCode).toBe(0);
  });

  test('file size', async () => {
    const { runCode, text } = await setting({ settings: { limits } });
    expect((await runCode('head -c 3000000 /dev/zero > big')).exitCode).not.toBe(0);
    expect(text('big')).toHaveLength(1024 * 1024);
  });
});
