import { writeFiles } from '@shellgate/test-support/folders';
import { startSlack } from '@shellgate/test-support/slack-server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { auditOf, deployment, eventually, onBothStores, PATIENT, RISKY } from '../support/gates.js';

const buttonsOf = ({ blocks }) => blocks.find(({ type }) => type === 'actions')?.elements ?? [];
const textOf = ({ blocks }) => blocks.map(({ text }) => text?.text).join('\n');

async function withSlack(setUp, options) {
  const slack = await startSlack();
  onTestFinished(slack.stop);
  const approvers = { UANA: 'ana', UBEN: 'ben', UGONE: 'gone', UBOT: 'builder' };
  const parts = await setUp({ ...options, slack: { ...slack.settings, approvers } });
  const { gate } = parts;
  for (const name of ['ana', 'ben']) await gate.tokens.create({ name, role: 'approver' });
  await gate.tokens.create({ name: 'builder', role: 'agent' });
  await gate.start();
  await eventually(() => slack.connections.size).toBe(1);

  async function ask(request) {
    const count = slack.messages.length;
    const { id } = await gate.execute(request);
    await eventually(() => slack.messages).toHaveLength(count + 1);
    const message = slack.messages[count];
    const [approve, reject] = buttonsOf(message);
    return { id, message, approve, reject };
  }
  return { ...parts, slack, ask };
}

onBothStores((setUp) => {
  test('a click that any replica takes approves in that name, and the message shows the outcome', async () => {
    const { another, slack, ask, runs, home } = await withSlack(setUp);
    const second = another();
    await second.start();
    await eventually(() => slack.connections.size).toBe(2);
    const { message, approve } = await ask({ command: RISKY });
    const envelope = slack.click('UANA', message, approve);
    await eventually(() => message.text).toBe('Approved by ana: completed');
    expect([slack.acknowledged, buttonsOf(message), slack.messages.length]).toEqual([[envelope], [], 1]);
    expect(await auditOf(home, second.settings.home)).toContainEqual(
      expect.objectContaining({ approved: true, by: 'ana' }),
    );
    slack.click('UBEN', message, approve);
    await eventually(() => slack.ephemeral).toMatchObject([{ user: 'UBEN', text: expect.stringContaining('already') }]);
    expect(runs()).toBe(1);
  });
});

describe('in Slack', PATIENT, () => {
  test('only a mapped approver whom the rule names can approve', async () => {
    const rules = [{ action: 'ask', program: 'pwd', approvers: 'ana' }];
    const { gate, slack, ask } = await withSlack(deployment, { rules });
    const { id, message, approve, reject } = await ask({ command: 'pwd' });
    for (const user of ['UOTHER', 'UGONE', 'UBOT', 'UBEN', 'constructor']) slack.click(user, message, approve);
    slack.click('UOTHER', message, reject);
    await eventually(() => slack.ephemeral).toHaveLength(6);
    expect(await gate.getExecution(id)).toMatchObject({ status: 'pending' });
    slack.click('UBEN', message, reject);
    await eventually(() => message.text).toBe('Rejected by ben');
  });

  test('all that would run is shown as text, and a stale approval says so', async () => {
    const { slack, ask, workspace } = await withSlack(deployment, { files: { 'job.sh': `${RISKY} # <!channel>` } });
    const { message, approve } = await ask({ command: 'bash job.sh', stdin: 'some input', env: { MODE: 'x' } });
    expect(textOf(message)).toMatch(/bash job.sh.*&lt;!channel&gt;.*some input.*MODE/s);
    expect(message).toMatchObject({ unfurl_links: 'false', unfurl_media: 'false' });
    writeFiles(workspace, { 'job.sh': `${RISKY}; ${RISKY}` });
    slack.click('UANA', message, approve);
    await eventually(() => message.text).toBe('Approved by ana, but not run: stale');
  });

  test.each([
    ['command', { command: `${RISKY} # ${'&'.repeat(600)}` }],
    ['input', { command: RISKY, stdin: 'x'.repeat(3000) }],
  ])('a request with too long a %s can be decided only elsewhere', async (_, request) => {
    const { gate, slack, ask } = await withSlack(deployment);
    const { id, message } = await ask(request);
    expect([buttonsOf(message), textOf(message)]).toEqual([[], expect.stringContaining('only on the shellgate page')]);
    slack.click('UANA', message, { action_id: 'approve', value: id });
    await eventually(() => slack.ephemeral).toHaveLength(1);
    await gate.cancel(id);
    await eventually(() => message.text).toBe('Not run: cancelled');
  });

  test('it outlasts a refresh of the socket, errors and a rate limit', async () => {
    const { slack, ask } = await withSlack(deployment);
    const [first] = slack.connections;
    slack.failures.push(500, 429, 503);
    first.send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
    const { message, approve } = await ask({ command: RISKY });
    await eventually(() => slack.connections.size === 1 && !slack.connections.has(first)).toBe(true);
    slack.click('UANA', message, approve);
    await eventually(() => message.text).toContain('completed');
  });

  test('half a set-up stops start-up', async () => {
    const { gate } = deployment({ slack: { botToken: 'xoxb-1', channel: 'C1', apiUrl: 'http://127.0.0.1:9/' } });
    await expect(gate.start()).rejects.toThrow('SHELLGATE_SLACK_APP_TOKEN');
  });
});
