import { startModelServer } from '@shellgate/test-support/model-server';
import { expect, onTestFinished, test } from 'vitest';
import { auditOf, onBothStores, RISKY } from '../support/gates.js';

async function modelSaying(answer) {
  const model = await startModelServer(answer);
  onTestFinished(model.close);
  return model;
}

onBothStores((setUp) => {
  test('gates share cached verdicts, and a rejection drops the one that it concerns', async () => {
    const model = await modelSaying('YELLOW');
    const { gate, another, home } = await setUp({ llm: model.settings() });
    const { id, evaluation } = await gate.execute({ command: 'no-such-tool' });
    const repeated = await another().execute({ command: 'no-such-tool' });
    expect([evaluation.tier, repeated.evaluation.tier]).toEqual(['llm', 'cache']);
    expect((await auditOf(home))[0]).toMatchObject({
      model: 'openai/stand-in',
      usage: { inputTokens: expect.any(Number) },
    });
    await gate.evaluate({ command: 'another-tool' });
    await gate.reject(id);
    expect(await gate.listCachedVerdicts()).toMatchObject([{ command: 'another-tool' }]);
    expect(await gate.dropCachedVerdicts()).toBe(1);
  });

  test('a command that the model cleared runs without asking it again', async () => {
    const model = await modelSaying('GREEN');
    const { gate } = await setUp({ llm: model.settings() });
    expect(await gate.execute({ command: 'no-such-tool' })).toMatchObject({ result: { exitCode: 127 } });
    expect(model.requests).toHaveLength(1);
  });

  test('a grant carries no other change past a model that reviews changes', async () => {
    const model = await modelSaying('YELLOW');
    const { gate } = await setUp({ llm: { ...model.settings(), review: 'changes' } });
    await gate.approve((await gate.execute({ command: RISKY })).id, { grant: { minutes: 1 } });
    expect(await gate.evaluate({ command: RISKY })).toMatchObject({ verdict: 'GREEN' });
    expect(await gate.evaluate({ command: `${RISKY}; echo > other` })).toMatchObject({ verdict: 'YELLOW' });
  });
});
