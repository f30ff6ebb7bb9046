import type { AuditRecord } from '@shellgate/protocol';
import { html } from 'hono/html';
import { tellsEnding } from '../parts/entries.ts';
import type { CheckpointSummary } from '../parts/steps.ts';
import { viaInWords } from './activity.ts';
import { type CardState, cardView, claimRow, commandView, row, ruleRow } from './card.ts';
import { statusLine } from './controls.ts';
import { activityOf, askerName } from './groups.ts';
import { block, coloured } from './output.ts';
import { statusInWords, verdictBadge } from './status.ts';
import { stepControls, stepStatus } from './step.ts';
import { commandLine, type Markup, moment, preview, shown, withCode } from './text.ts';

interface Body {
  readonly command: string;
  readonly markup: Markup;
}

/** `outcome` is large and never changes, so it is sent once. */
export function executionDetails(state: CardState, step?: CheckpointSummary, outcome?: Markup): Markup {
  const { isDrawn, output } = state;
  // Only the replica that runs a command has its output so far, and the others must not wipe it.
  const hasLog = !isDrawn || output !== '';
  const log = output && block('Output so far', coloured(output));
  const below = html`${hasLog && html`<section class="outcome running" data-live="running">${log}</section>`}
    ${(outcome || !isDrawn) && outcomeSection(outcome)}`;
  return cardView(state, { status: stepStatus(step), controls: stepControls(step), below });
}

/** A command that has no execution, or no longer has one. `body` and `changes` are sent once. */
export function recordedDetails(id: string, body?: Body, step?: CheckpointSummary, changes?: Markup): Markup {
  const name = body && html`data-name="${preview(body.command)}"`;
  return html`<article class="panel card" data-key="${id}" data-status="${step ? 'changed' : 'judged'}" ${name}>
    ${body?.markup}
    <footer>${statusLine(html`<p>${stepStatus(step)}</p>`)}<div class="controls acts">${stepControls(step)}</div></footer>
    ${(changes || body) && outcomeSection(changes)}
  </article>`;
}

export function recordedBody(records: readonly AuditRecord[]): Body | undefined {
  const verdict = records.find((record) => record.type === 'verdict');
  if (verdict?.type !== 'verdict') return undefined;
  const command = commandLine(verdict.command);
  const later = records.map((record) => {
    if (record.type === 'decision') return row(record.approved ? 'Approved by' : 'Rejected by', shown(record.by));
    return tellsEnding(record) && row('Outcome', statusInWords(record));
  });
  const markup = html`<header>
      ${verdictBadge(verdict.verdict)}
      <span class="who">${askerName(verdict)} · ${moment(verdict.at)}</span>
      <a href="${activityOf(verdict)}">Activity</a>
    </header>
    <h2>${withCode(verdict.reason)}</h2>
    ${commandView([{ text: command, risky: false }], verdict.context)}
    <dl>${claimRow(verdict.intent)}${ruleRow(verdict)}${later}${row('Source', shown(viaInWords(verdict)))}</dl>`;
  return { command, markup };
}

function outcomeSection(content?: Markup): Markup {
  return html`<section class="outcome" data-live="outcome">${content}</section>`;
}
