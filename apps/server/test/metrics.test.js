import { createGate } from '@shellgate/gate';
import { tempFolder } from '@shellgate/test-support/folders';
import { expect, onTestFinished, test } from 'vitest';
import { createMetrics } from '../src/metrics.ts';

test('metrics tell callers, codes, the queue and the wait, with bounded labels', { timeout: 60_000 }, async () => {
  const rules = [{ action: 'ask', program: 'pwd' }];
  const gate = createGate({ home: tempFolder(), workspaces: [tempFolder()], environment: {}, rules });
  onTestFinished(() => gate.close());
  const metrics = createMetrics(gate);
  const agent = (name) => gate.as({ name, role: 'agent' });
  const [first] = await Promise.all(['a', 'b', 'c'].map((name) => agent(name).requestApproval({ command: 'pwd' })));
  await gate.reject(first.id);
  for (let n = 0; n < 300; n++) await agent(`many-${n}`).evaluate({ command: `tool-${n}` });

  const lines = (await metrics.metrics()).split('\n');
  expect(lines).toContain('shellgate_verdicts_by_code_total{caller="a",code="policy.ask",verdict="YELLOW"} 1');
  expect(lines).toContain('shellgate_approvals_pending 2');
  expect(lines).toContain('shellgate_runs_queued 0');
  expect(lines).toContain('shellgate_approval_wait_duration_seconds_count{outcome="rejected"} 1');
  expect(lines.filter((line) => line.includes('caller="'))).toHaveLength(101);
});
