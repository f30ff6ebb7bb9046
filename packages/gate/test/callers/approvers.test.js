import { expect, test } from 'vitest';
import { deployment, PATIENT, refusedAs } from '../support/gates.js';

const rule = (program, approvers) => ({ action: 'ask', program, approvers });
const approver = (gate, name) => gate.as({ name, role: 'approver' });

test('only those whom every rule names can approve, and any approver can reject', PATIENT, async () => {
  const { gate } = deployment({ rules: [rule('pwd', ['ana', 'ben']), rule('ls', 'ana'), rule('date', 'cy')] });
  const own = gate.as({ name: 'app', role: 'self-approve' });
  const { id } = await own.execute({ command: 'pwd; ls' });
  for (const other of [gate, own, approver(gate, 'ben')]) await refusedAs('forbidden', other.approve(id));
  await approver(gate, 'ana').approve(id);
  expect(await gate.wait(id)).toMatchObject({ status: 'completed' });
  const refused = await approver(gate, 'ben').reject((await gate.execute({ command: 'ls' })).id);
  expect(refused.status).toBe('rejected');
  expect(await gate.execute({ command: 'ls; date' })).toMatchObject({ status: 'denied' });
});

test('a grant or an approval does not outlast a rule that names somebody else', PATIENT, async () => {
  const { gate, another } = deployment({ rules: [rule('pwd'), rule('ls')] });
  await approver(gate, 'ben').approve((await gate.execute({ command: 'pwd' })).id, { grant: { minutes: 5 } });
  const { id } = await gate.execute({ command: 'ls' });
  await gate.close();
  const stricter = another({ rules: [rule(['pwd', 'ls'], 'ana')] });
  expect(await stricter.execute({ command: 'pwd' })).toMatchObject({ status: 'pending' });
  await approver(stricter, 'ben').approve(id);
  expect(await stricter.wait(id)).toMatchObject({ status: 'stale' });
});

test('approvers belong on an ask rule only', () => {
  expect(() => deployment({ rules: [{ ...rule('ls', 'ana'), action: 'allow' }] })).toThrow('only for an ask rule');
});
