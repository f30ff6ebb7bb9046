import { GateError } from '@shellgate/protocol';
import * as z from 'zod';
import { demand } from '../callers/actor.ts';
import { createTokens } from '../callers/tokens.ts';
import { approve, reject } from '../executions/decide.ts';
import type { Executions } from '../executions/executions.ts';
import { recordFor } from '../executions/watch.ts';
import { showsWhole, TOO_LONG } from './approval-message.ts';
import { asShown } from './blocks.ts';
import type { SlackChannel } from './channel.ts';

const Click = z.object({
  type: z.literal('block_actions'),
  user: z.object({ id: z.string() }),
  container: z.object({ channel_id: z.string(), message_ts: z.string() }),
  actions: z.tuple([z.object({ action_id: z.enum(['approve', 'reject']), value: z.string() })]),
});

/** Takes the decision of whoever pressed a button, or tells them why not. Other payloads are not ours. */
export async function handleClick(executions: Executions, slack: SlackChannel, payload: unknown): Promise<void> {
  const { data: click } = Click.safeParse(payload);
  if (!click) return;
  const { channel_id: channel, message_ts: ts } = click.container;
  const [{ action_id: action, value: id }] = click.actions;
  try {
    await decide(executions, click.user.id, id, action);
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    await slack.tell(click.user.id, channel, asShown(executions.resources.redactor.redact(error.message)));
    // A message that was posted twice, by a gate that crashed in between, still has its buttons.
    if (error.kind === 'conflict') await slack.refresh(id, { channel, ts });
  }
}

async function decide(executions: Executions, member: string, id: string, action: 'approve' | 'reject'): Promise<void> {
  const { resources } = executions;
  resources.assertOpen();
  const name = new Map(Object.entries(resources.settings.slack.approvers)).get(member);
  if (!name)
    throw new GateError('forbidden', `You are not an approver. An operator can add ${member} to slack.approvers`);
  // The token gives the role and the workspaces, and revoking it ends this power too.
  const actor = (await createTokens(resources).list()).find((caller) => caller.name === name);
  if (!actor) throw new GateError('forbidden', `You decide as ${name}, but no token has that name`);
  demand(actor, 'decide');
  const { approval } = await recordFor(await executions.ready(), actor, id);
  if (!showsWhole(approval)) throw new GateError('forbidden', TOO_LONG);
  await (action === 'approve' ? approve : reject)(executions, actor, id, {});
}
