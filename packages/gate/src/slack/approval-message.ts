import type { Approval } from '@shellgate/protocol';
import { cardFor } from '../card/card.ts';
import { asShown, MAX_TEXT_LENGTH, messageOf, plain } from './blocks.ts';

/** Slack takes 50 blocks in a message, and refuses one whose blocks are too long together. */
const MAX_SECTIONS = 40;
const MAX_MESSAGE_LENGTH = 10_000;

export const TOO_LONG = 'This is too long to show whole here, so it can be decided only on the shellgate page.';

/** The one message of a request, as it stands now. It has buttons only while it waits, and only if all of it shows. */
export function approvalMessage(approval: Approval): ReturnType<typeof messageOf> {
  const { id, status, decision, url } = approval;
  const isWaiting = status === 'pending' && !decision;
  const isWhole = showsWhole(approval);
  const lines = isWhole ? detailsOf(approval) : [...summaryOf(approval), isWaiting ? TOO_LONG : undefined];
  const message = messageOf({ headline: headlineOf(approval), lines: [...lines, ...outcomeOf(approval)], url });
  if (!isWaiting || !isWhole) return message;
  const elements = [button('approve', 'Approve', 'primary', id), button('reject', 'Reject', 'danger', id)];
  return { ...message, blocks: [...message.blocks, { type: 'actions', elements }] };
}

export function showsWhole(approval: Approval): boolean {
  const lengths = detailsOf(approval).map((text) => asShown(text.slice(0, MAX_TEXT_LENGTH + 1)).length);
  if (lengths.length > MAX_SECTIONS || lengths.some((length) => length > MAX_TEXT_LENGTH)) return false;
  return lengths.reduce((sum, length) => sum + length) <= MAX_MESSAGE_LENGTH;
}

function summaryOf({ commandText, evaluation, caller, sessionId, context }: Approval): string[] {
  const session = sessionId === undefined ? '' : `, session ${sessionId},`;
  return [`Command:\n${commandText}`, `Why: ${evaluation.reason}`, `Asked by ${caller}${session} in ${context.cwd}`];
}

function detailsOf(approval: Approval): string[] {
  // The number of identical requests changes without this message being told.
  const { otherReasons, losses, attachments, assurances } = cardFor({ ...approval, identical: undefined });
  const list = (title: string, items: readonly string[]) =>
    items.length > 0 ? [`${title}:\n${items.join('\n')}`] : [];
  return [
    ...summaryOf(approval),
    ...(approval.intent ? [`The agent's claim, not verified: ${approval.intent}`] : []),
    ...list('Also found', otherReasons),
    ...list(
      'Would be lost',
      losses.map(({ state, path }) => `${path} (${state})`),
    ),
    ...attachments.map(({ title, text }) => `${title}:\n${text}`),
    [...assurances.map(({ text }) => text), 'A decision also settles identical requests, and each one runs'].join('\n'),
  ];
}

function headlineOf({ status, decision }: Approval): string {
  if (!decision) return status === 'pending' ? 'A command needs approval' : `Not run: ${status}`;
  if (!decision.approved) return `Rejected by ${decision.by}`;
  if (status === 'stale' || status === 'expired') return `Approved by ${decision.by}, but not run: ${status}`;
  return `Approved by ${decision.by}${status === 'pending' || status === 'approved' ? '' : `: ${status}`}`;
}

/** Never the output. */
function outcomeOf({ decision, message, result }: Approval): (string | undefined)[] {
  const ending = result && `Outcome: ${result.outcome}, exit code ${result.exitCode ?? 'none'}`;
  return [
    decision?.comment && `Comment: ${decision.comment}`,
    ending ?? (decision?.approved === false ? undefined : message),
  ];
}

function button(action: string, label: string, style: string, id: string): object {
  return { type: 'button', action_id: action, text: plain(label), style, value: id };
}
