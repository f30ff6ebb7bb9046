import { type MessageText, messageOf } from '../slack/blocks.ts';
import type { ApprovalEvent, WebhookEvent } from './events.ts';

/** An event for one of Slack's incoming webhooks, which can neither carry buttons nor change a message. */
export function slackMessage(event: WebhookEvent): ReturnType<typeof messageOf> {
  if (event.type === 'execution.destroyed') {
    const { command, destroyed, undo, url } = event.data;
    const lines = [`Command:\n${command}`, ...destroyed.map(({ message }) => message), `To get it back: ${undo}`];
    return messageOf({ headline: 'A command destroyed data', lines, url });
  }
  return messageOf(event.type === 'session.paused' ? pauseText(event.data) : approvalText(event));
}

function approvalText({ type, data }: ApprovalEvent): MessageText {
  const { command, evaluation, intent, caller, context, runs, decision, result, status, url } = data;
  const asked = `Command:\n${command}`;
  if (type === 'approval.requested') {
    const where = `Asked by ${caller} in ${context.cwd}.${runs === 'unconfined' ? ' It would run unconfined.' : ''}`;
    const claim = intent && `The agent's claim: ${intent}`;
    return { headline: 'A command needs approval', lines: [asked, `Why: ${evaluation.reason}`, claim, where], url };
  }
  if (type === 'approval.decided' && decision) {
    const headline = `${decision.approved ? 'Approved' : 'Rejected'} by ${decision.by}`;
    return { headline, lines: [asked, decision.comment && `Comment: ${decision.comment}`], url };
  }
  const ending = result ? `Outcome: ${result.outcome}, exit code ${result.exitCode ?? 'none'}` : data.message;
  return { headline: `A request ended: ${status}`, lines: [asked, ending], url };
}

function pauseText({ id, caller, refusals }: { id: string; caller: string; refusals: number }): MessageText {
  return {
    headline: 'A session is paused',
    lines: [`The session ${id} of ${caller} was refused ${refusals} times in a row. An approver can resume it.`],
  };
}
