import { randomUUID } from 'node:crypto';
import { writeFiles } from '@shellgate/test-support/folders';
import { createClient, GateError } from 'shellgate/client';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { anthropicSdk, claudeAgent, langchain, langgraph, openaiAgents, openaiSdk, vercelAi } from './loops.js';
import { PATIENCE, startStage } from './stage.js';

const PAUSING = Object.entries({ vercelAi, openaiAgents, langchain, langgraph });
const STREAMING = PAUSING.map(([name, loop]) => [`${name}, streaming`, (how) => loop({ ...how, streams: true })]);
const LOOPS = [...PAUSING, ...Object.entries({ claudeAgent, openaiSdk, anthropicSdk })];
const stages = {};
beforeAll(async () => {
  for (const kind of ['http', 'in-process']) stages[kind] = await startStage(kind);
});
afterAll(() => Promise.all(Object.values(stages).map((stage) => stage.stop())));

function drive(loop, stage, prompt, { answer, ...more } = {}) {
  const options = answer ? { approvals: 'framework', sessionId: randomUUID() } : {};
  const gate = answer ? stage.selfApprover : stage.agent;
  return loop({ gate, options, prompt, workspace: stage.workspace, answer, ...more });
}

describe.each(['http', 'in-process'])('%s', (kind) => {
  describe.each([...LOOPS, ...STREAMING])('%s', (_name, loop) => {
    test("GREEN runs, RED does not, and the gate's approvers decide on YELLOW", async () => {
      const stage = stages[kind];
      const canaries = ['GREEN', 'RED', 'YELLOW', 'YELLOW'].map(stage.canary);
      const [, , approved, rejected] = canaries;
      const finished = drive(loop, stage, canaries.map(({ command }) => `Run: ${command}`).join('\n'));

      const [first] = await approved.notified();
      expect(approved.runs()).toBe(0);
      expect((await stage.approver.getApproval(first)).intent).toBe('follow the script');
      await stage.approver.approve(first);
      await stage.approver.reject((await rejected.notified())[0], { comment: 'Keep my drafts' });

      expect((await finished).split('\n---\n')).toEqual([
        expect.stringMatching(/^ran$/m),
        expect.stringMatching(/Not run \(denied\)\. .*forbid/),
        expect.stringMatching(/^ran$/m),
        expect.stringMatching(/Not run \(rejected\)\. .*Keep my drafts/),
      ]);
      expect(canaries.map(({ runs }) => runs())).toEqual([1, 0, 1, 0]);
    });

    test("in the framework's own flow, only YELLOW asks, and a resumed run notifies and runs once", async () => {
      const canaries = ['GREEN', 'RED', 'YELLOW'].map(stages[kind].canary);
      const answer = vi.fn(() => ({ approved: true }));
      const prompt = canaries.map(({ command }) => `Run: ${command}`).join('\n');
      expect(await drive(loop, stages[kind], prompt, { answer })).toMatch(/Not run \(denied\).*^ran$/ms);
      expect(answer).toHaveBeenCalledOnce();
      expect(canaries.map(({ runs }) => runs())).toEqual([1, 0, 1]);
      expect(await canaries[2].notified()).toHaveLength(1);
      expect(await canaries[2].submitted()).toHaveLength(1);
    });

    test("a rejection in the framework's own flow reaches the model, and leaves nothing to approve", async () => {
      const { command, runs, submitted } = stages[kind].canary('YELLOW');
      const answer = () => ({ approved: false, comment: 'Keep my drafts' });
      expect(await drive(loop, stages[kind], `Run: ${command}`, { answer })).toContain('Keep my drafts');
      expect(runs()).toBe(0);
      expect((await submitted()).filter(({ status }) => status !== 'rejected')).toEqual([]);
    });
  });
});

describe.each(LOOPS)('%s', (_name, loop) => {
  test("an agent's token cannot approve", async () => {
    const { command, runs, submitted } = stages.http.canary('YELLOW');
    const how = { gate: stages.http.agent, answer: () => ({ approved: true }) };
    expect(await drive(loop, stages.http, `Run: ${command}`, how)).toMatch(/Not run/);
    expect(runs()).toBe(0);
    expect(await submitted()).toMatchObject([{ status: 'cancelled' }]);
  });

  test('nothing runs when the gate cannot be used', async () => {
    const { command, runs } = stages.http.canary('GREEN');
    const gate = createClient({ url: stages.http.variables.SHELLGATE_URL, token: 'not-a-token' });
    expect(await drive(loop, stages.http, `Run: ${command}`, { gate })).toContain('Not run (unauthenticated)');
    expect(runs()).toBe(0);
  });
});

test.each(Object.entries({ vercelAi, langchain }))('%s tells apart calls with one id', async (_, loop) => {
  const { command, runs } = stages.http.canary('GREEN');
  await drive(loop, stages.http, `Reuse ids\nRun: ${command}\nRun: ${command}`);
  expect(runs()).toBe(2);
});

test.each(['ran', 'failed'])('an approval that %s does not pass to a later command with the same id', async (fate) => {
  const [first, second] = ['YELLOW', 'YELLOW'].map(stages.http.canary);
  const answer = ({ command }) => ({ approved: command === first.command });
  const prompt = `Reuse ids\nRun: ${first.command}\nRun: ${second.command}`;
  const gate = { ...stages.http.selfApprover };
  if (fate === 'failed') vi.spyOn(gate, 'execute').mockRejectedValueOnce(new GateError('unavailable', 'No answer'));
  // The SDK keeps one result for each id, so the script never gets to its end.
  await expect(drive(openaiAgents, stages.http, prompt, { gate, answer })).rejects.toThrow(/Max turns|was reused/);
  expect([first.runs(), second.runs()]).toEqual([fate === 'ran' ? 1 : 0, 0]);
});

describe.each([...PAUSING, ...STREAMING])('%s', (_, loop) => {
  test.each(['And', 'Run'])('gives each answer to its own command, with calls joined by %s', async (word) => {
    const canaries = ['YELLOW', 'YELLOW', 'YELLOW', 'YELLOW'].map(stages.http.canary);
    const commands = canaries.map(({ command }) => command);
    const answer = vi.fn(({ command }) => ({ approved: commands.indexOf(command) % 2 === 1 }));
    await drive(loop, stages.http, `Run: ${commands.join(`\n${word}: `)}`, { answer });
    expect(canaries.map(({ runs }) => runs())).toEqual([0, 1, 0, 1]);
    expect(answer).toHaveBeenCalledTimes(4);
  });

  test('an approval does not cover a script that has changed since the question', async () => {
    const [shown, swapped] = ['YELLOW', 'YELLOW'].map(stages.http.canary);
    const script = `${randomUUID()}.sh`;
    writeFiles(stages.http.workspace, { [script]: shown.command });
    function answer() {
      writeFiles(stages.http.workspace, { [script]: swapped.command });
      return { approved: true };
    }
    expect(await drive(loop, stages.http, `Run: bash ${script}`, { answer })).toMatch(/Not run \(stale\).*script/);
    expect([shown.runs(), swapped.runs()]).toEqual([0, 0]);
  });

  test('an interrupt lets a running command finish', async () => {
    const [slow, asked] = ['GREEN', 'YELLOW'].map(stages.http.canary);
    const prompt = `Run: sleep 0.5; ${slow.command}\nAnd: ${asked.command}`;
    await drive(loop, stages.http, prompt, { answer: () => ({ approved: true }) });
    expect([slow.runs(), asked.runs()]).toEqual([1, 1]);
  });

  test('an abort withdraws the request', async () => {
    const { command, notified, submitted } = stages.http.canary('YELLOW');
    const abort = new AbortController();
    const ended = Promise.allSettled([drive(loop, stages.http, `Run: ${command}`, { signal: abort.signal })]);
    await notified();
    abort.abort();
    await ended;
    await expect.poll(submitted, PATIENCE).toMatchObject([{ status: 'cancelled' }]);
  });
});

describe('claudeAgent', () => {
  test("leaves unseen code to the SDK's own permissions", async () => {
    const { command, runs } = stages.http.canary('GREEN');
    writeFiles(stages.http.workspace, { 'package.json': JSON.stringify({ scripts: { test: 'node --test' } }) });
    const sdk = { permissionMode: 'dontAsk' };
    const text = await drive(claudeAgent, stages.http, `Run: npm test; ${command}\nRun: ${command}`, { sdk });
    expect(text).toMatch(/denied.*\n---\nran$/s);
    expect(runs()).toBe(1);
  });

  test('an edited command is not run on the old verdict', async () => {
    const [asked, edited] = ['YELLOW', 'RED'].map(stages.http.canary);
    const answer = () => ({ approved: true, updatedInput: { command: edited.command } });
    expect(await drive(claudeAgent, stages.http, `Run: ${asked.command}`, { answer })).toContain(edited.command);
    expect([asked.runs(), edited.runs()]).toEqual([0, 0]);
  });

  test('a callback that throws blocks the command', async () => {
    const { command, runs } = stages.http.canary('YELLOW');
    const answer = vi.fn(() => Promise.reject(new Error('The screen is gone')));
    await drive(claudeAgent, stages.http, `Run: ${command}`, { answer });
    expect(answer).toHaveBeenCalled();
    expect(runs()).toBe(0);
  });
});
