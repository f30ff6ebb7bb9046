import type { Approval, Colour, ExecutionStatus, RunResult } from '@shellgate/protocol';
import { html } from 'hono/html';
import { type Markup, shown } from './text.ts';

type Tone = 'good' | 'bad' | 'waiting' | 'busy' | 'quiet';
type Badge = readonly [label: string, tone: Tone];

const STATUSES: Record<ExecutionStatus, Badge> = {
  pending: ['Needs approval', 'waiting'],
  running: ['Running', 'busy'],
  completed: ['Completed', 'good'],
  approved: ['Approved', 'good'],
  denied: ['Denied', 'bad'],
  rejected: ['Rejected', 'bad'],
  expired: ['Expired', 'quiet'],
  stale: ['Not run', 'quiet'],
  cancelled: ['Cancelled', 'quiet'],
  interrupted: ['Interrupted', 'bad'],
};

const ENDINGS: Record<RunResult['outcome'], Badge> = {
  exited: ['Failed', 'bad'],
  timed_out: ['Timed out', 'bad'],
  output_limit: ['Too much output', 'bad'],
  cancelled: ['Stopped', 'quiet'],
  failed_to_start: ['Did not start', 'bad'],
};

const COLOURS: Record<Colour, Tone> = { GREEN: 'good', YELLOW: 'waiting', RED: 'bad' };

type ApprovalState = Pick<Approval, 'status' | 'message' | 'decision'> & {
  readonly result?: Pick<RunResult, 'outcome' | 'exitCode'>;
};

export function statusBadge(standing: ApprovalState): Markup {
  const [label, tone] = badgeOf(standing);
  return html`<span class="badge ${tone}" data-live="badge">${label}</span>`;
}

export function verdictBadge(verdict: Colour): Markup {
  return html`<span class="badge ${COLOURS[verdict]}">${verdict}</span>`;
}

/** Where a request stands, in a sentence or two. */
export function statusInWords(standing: ApprovalState): Markup {
  const { status, message, decision, result } = standing;
  const [label, tone] = badgeOf(standing);
  const exit = result?.outcome === 'exited' && result.exitCode !== 0 && ` with exit ${result.exitCode}`;
  const decided =
    decision &&
    html`${decision.approved ? 'Approved' : 'Rejected'} by ${shown(decision.by)}${decision.comment ? html`: <q>${shown(decision.comment)}</q>` : '.'} `;
  if (decided && (status === 'rejected' || status === 'approved' || status === 'pending')) return decided;
  return html`${decided}<b class="${tone}">${label}${exit}.</b> ${status !== 'denied' && message && shown(message)}`;
}

function badgeOf({ status, result }: ApprovalState): Badge {
  const succeeded = result?.outcome === 'exited' && result.exitCode === 0;
  return result && !succeeded ? ENDINGS[result.outcome] : STATUSES[status];
}
