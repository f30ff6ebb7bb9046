import { expect, test } from 'vitest';
import { onBothStores, RISKY, refusedAs } from '../support/gates.js';

const REQUEST = { command: RISKY, sessionId: 's' };

onBothStores((setUp) => {
  test('one approval settles the identical requests on every gate, and no others', async () => {
    const { gate, another, runs } = await setUp();
    const same = [await gate.execute(REQUEST), await gate.execute(REQUEST), await another().execute(REQUEST)];
    const different = await Promise.all([
      ...[{ sessionId: 't' }, { stdin: 'x' }, { env: { A: '1' } }, { command: `${RISKY} ` }].map((change) =>
        gate.execute({ ...REQUEST, ...change }),
      ),
      gate.as({ name: 'b', role: 'agent' }).execute(REQUEST),
      gate.requestApproval(REQUEST),
    ]);
    expect(await gate.getApproval(same[1].id)).toMatchObject({ identical: 2 });
    await gate.approve(same[1].id);
    for (const { id } of same) expect(await gate.wait(id)).toMatchObject({ status: 'completed' });
    expect(await gate.approve(same[0].id)).toMatchObject({ decision: { with: same[1].id } });
    await refusedAs('conflict', gate.reject(same[0].id));
    const ids = (list) => list.map(({ id }) => id).sort();
    expect(ids(await gate.listApprovals())).toEqual(ids(different));
    expect(runs()).toBe(3);
  });

  test('one rejection settles them too, and counts once towards a pause', async () => {
    const { gate } = await setUp({ approvals: { pauseAfterRefusals: 2 } });
    const same = await Promise.all([1, 2, 3].map(() => gate.execute(REQUEST)));
    await gate.reject(same[0].id, { comment: 'no' });
    for (const { id } of same) expect((await gate.getExecution(id)).message).toContain('no');
    expect(await gate.execute({ ...REQUEST, command: 'pwd' })).toMatchObject({ status: 'completed' });
  });
});
