import type { AuditRecord } from '@shellgate/protocol';
import { html } from 'hono/html';
import type { Changes, Step } from '../parts/steps.ts';
import { viaInWords } from './activity.ts';
import { type CardState, cardView, claimRow, commandView, row, ruleRow } from './card.ts';
import { statusLine } from './controls.ts';
import { activityOf, askerName } from './groups.ts';
import { outcomeView } from './outcome.ts';
import { block, coloured } from './output.ts';
import { statusInWords, verdictBadge } from './status.ts';
import { changesView, stepControls, stepStatus } from './step.ts';
import { commandLine, type Markup, moment, preview, shown, withCode } from './text.ts';

export type VerdictRecord = Extract<AuditRecord, { type: 'verdict' }>;

/** `hasJustEnded`: the page has yet to show the outcome, which is large and never changes. */
export function executionDetails(state: CardState & { step?: Step }, hasJustEnded: boolean, changes?: Changes): Markup {
  const { approval, isDrawn, output, step } = state;
  // Only the replica that runs a command has its output so far, and the others must not wipe it.
  const hasLog = !isDrawn || output !== '';
  const log = output && block('Output so far', coloured(output));
  const outcome = hasJustEnded && html`${outcomeView(approval)}${changes && changesView(changes)}`;
  const below = html`${hasLog && html`<section class="outcome running" data-live="running">${log}</section>`}
    ${(outcome || !isDrawn) && html`<section class="outcome" data-live="outcome">${outcome}</section>`}`;
  return cardView(state, { status: stepStatus(step), controls: stepControls(step), below });
}

interface Recorded {
  readonly id: string;
  /** Absent when the page has it already. */
  readonly verdict?: VerdictRecord;
  readonly records: readonly AuditRecord[];
  readonly step?: Step;
  readonly changes?: Changes;
}

/** A command that the gate only judged, or whose execution is past its retention. */
export function verdictDetails({ id, verdict, records, step, changes }: Recorded): Markup {
  const name = verdict && html`data-name="${preview(commandLine(verdict.command))}"`;
  return html`<article class="panel card" data-key="${id}" data-status="${step ? 'changed' : 'judged'}" ${name}>
    ${verdict && recordedBody(verdict, records)}
    <footer>
      ${statusLine(html`<p>${verdict && viaInWords(verdict)} ${stepStatus(step)}</p>`)}
      <div class="controls acts">${stepControls(step)}</div>
    </footer>
    ${(changes || verdict) && html`<section class="outcome" data-live="outcome">${changes && changesView(changes)}</section>`}
  </article>`;
}

function recordedBody(verdict: VerdictRecord, records: readonly AuditRecord[]): Markup {
  const later = records.map((record) => {
    if (record.type === 'decision') return row(record.approved ? 'Approved by' : 'Rejected by', shown(record.by));
    return record.type === 'outcome' && row('Outcome', statusInWords(record));
  });
  return html`<header>
      ${verdictBadge(verdict.verdict)}
      <span class="who">${askerName(verdict)} · ${moment(verdict.at)}</span>
      <a href="${activityOf(verdict)}">Activity</a>
    </header>
    <h2>${withCode(verdict.reason)}</h2>
    ${commandView([{ text: commandLine(verdict.command), risky: false }], verdict.context)}
    <dl>${claimRow(verdict.intent)}${ruleRow(verdict)}${later}</dl>`;
}
