import { visible } from '@shellgate/text';
import type { ApprovalEvent, WebhookEvent } from './events.ts';

/** Slack takes 3,000 characters in a text object, counted after escaping. */
const MAX_TEXT_LENGTH = 2900;

/** Whatever an agent wrote goes in plain text only, so it can ping nobody and forge no link. */
export function slackMessage(event: WebhookEvent): object {
  const { headline, lines, url } = event.type === 'session.paused' ? pauseText(event.data) : approvalText(event);
  const link = { type: 'mrkdwn', verbatim: true, text: `<${escaped(url ?? '')}|Open in shellgate>` };
  return {
    text: headline,
    blocks: [
      { type: 'header', text: plain(headline) },
      ...lines.flatMap((line) => (line ? { type: 'section', text: plain(line) } : [])),
      ...(url ? [{ type: 'section', text: link }] : []),
    ],
    unfurl_links: false,
    unfurl_media: false,
  };
}

interface Text {
  readonly headline: string;
  readonly lines: readonly (string | undefined)[];
  readonly url?: string;
}

function approvalText({ type, data }: ApprovalEvent): Text {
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

function pauseText({ id, caller, refusals }: { id: string; caller: string; refusals: number }): Text {
  return {
    headline: 'A session is paused',
    lines: [`The session ${id} of ${caller} was refused ${refusals} times in a row. An approver can resume it.`],
  };
}

function plain(untrusted: string): object {
  const text = escaped(visible(untrusted));
  const cut = () => text.slice(0, MAX_TEXT_LENGTH).replace(/&\w*$|[\ud800-\udbff]$/, '');
  const shown = text.length > MAX_TEXT_LENGTH ? `${cut()}… [shortened: open it in shellgate to see the rest]` : text;
  return { type: 'plain_text', text: shown, emoji: false };
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
