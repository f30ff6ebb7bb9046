import { startWebhookReceiver } from '@shellgate/test-support/webhook-receiver';
import { describe, expect, onTestFinished, test } from 'vitest';
import { deployment, eventually, onBothStores, PATIENT, RISKY } from '../support/gates.js';

async function withReceiver(setUp, { format, ...options } = {}) {
  const receiver = await startWebhookReceiver();
  onTestFinished(receiver.stop);
  const { url, secret } = receiver;
  const typesFor = (id) => receiver.events.filter(({ data }) => data.id === id).map(({ type }) => type);
  return { receiver, typesFor, ...(await setUp({ webhook: { url, secret, format }, ...options })) };
}

onBothStores((setUp) => {
  test('each step is signed and sent once, and a 2xx approves nothing', async () => {
    const server = { publicUrl: 'https://gate.example/' };
    const { gate, another, receiver, typesFor } = await withReceiver(setUp, { server });
    await gate.execute({ command: 'pwd' });
    const { id } = await gate.execute({ command: `${RISKY}; echo out''put` });
    const expiring = await another({ approvals: { expirySeconds: 0.5 } }).execute({ command: RISKY });
    await eventually(() => typesFor(expiring.id)).toEqual(['approval.requested', 'approval.expired']);
    expect(await gate.getExecution(id)).toMatchObject({ status: 'pending' });
    await gate.approve(id);
    await eventually(() => typesFor(id).sort()).toEqual([
      'approval.decided',
      'approval.requested',
      'execution.completed',
    ]);
    expect(receiver.attempts).toHaveLength(5);
    expect(receiver.events.find(({ data }) => data.id === id).data.url).toBe(`https://gate.example/ui/approvals/${id}`);
    expect(JSON.stringify(receiver.events)).not.toContain('output');
  });

  test('messages wait for a receiver that is down, through a restart', async () => {
    const { gate, another, receiver, typesFor } = await withReceiver(setUp);
    const warnings = [];
    gate.on('warning', (message) => warnings.push(message));
    await receiver.stop();
    const { id } = await gate.execute({ command: RISKY });
    await gate.reject(id);
    await eventually(() => warnings).toEqual([expect.stringContaining('ECONNREFUSED')]);
    await gate.close();
    await receiver.start();
    await another().start();
    await eventually(() => typesFor(id).sort()).toEqual(['approval.decided', 'approval.requested']);
  });
});

describe('a receiver', PATIENT, () => {
  test.each([
    [{ status: 500 }, 0],
    [{ status: 307, headers: { location: '/elsewhere' } }, 500],
    [{ status: 429, headers: { 'retry-after': '2' } }, 2000],
  ])('that answers %j gets the same id again', async (answer, leastDelay) => {
    const { gate, receiver } = await withReceiver(deployment);
    receiver.answer = () => (receiver.attempts.length === 1 ? answer : { status: 200 });
    await gate.execute({ command: RISKY });
    await eventually(() => receiver.events).toHaveLength(1);
    const [first, second] = receiver.attempts;
    expect(second.headers['webhook-id']).toBe(first.headers['webhook-id']);
    expect(second.at - first.at).toBeGreaterThanOrEqual(leastDelay);
  });

  test('is told when a session is paused', async () => {
    const { gate, typesFor } = await withReceiver(deployment, { approvals: { pauseAfterRefusals: 1 } });
    await gate.reject((await gate.execute({ command: RISKY, sessionId: 's' })).id);
    await eventually(() => typesFor('s')).toEqual(['session.paused']);
  });

  test('in Slack gets mark-up as text, shortened openly, with no previews', async () => {
    const { gate, receiver } = await withReceiver(deployment, { format: 'slack' });
    const command = `${RISKY} # <!channel> <https://forged.example|Approve> \u202e\x1b[2J ${'&'.repeat(2000)}`;
    await gate.execute({ command, intent: '<@U1> ```' });
    await eventually(() => receiver.events).toHaveLength(1);
    const [message] = receiver.events;
    expect(message).toMatchObject({ unfurl_links: false, unfurl_media: false });
    for (const { text } of message.blocks) {
      expect(text.type).toBe('plain_text');
      expect(text.text).not.toMatch(/[<>\u202e]|&(?!amp;|lt;|gt;)/);
      expect(text.text.length).toBeLessThanOrEqual(3000);
    }
    expect(message.blocks[1].text.text).toMatch(/&lt;!channel&gt;.*‹U\+001B›.*\[shortened/);
  });
});

test.each([{ secret: 'not base64!' }, { url: 'https://me:pw@hooks.example' }])('%j stops start-up', (webhook) => {
  expect(() => deployment({ webhook })).toThrow(`webhook.${Object.keys(webhook)[0]}`);
});
