import type { Approval, Grant, Session } from '@shellgate/protocol';
import { visibleLine } from '@shellgate/text';
import { html } from 'hono/html';
import { cardView } from './card.ts';
import { endingOf, undoButton } from './outcome.ts';
import { counted, type Markup, moment, shown, statusBadge } from './text.ts';

const PREVIEW_LENGTH = 160;

/** Oldest first, so that a new card never pushes another one under the pointer. */
export function queueView(approvals: readonly Approval[]): Markup {
  if (approvals.length === 0)
    return empty('Nothing is waiting', 'Commands that need a person appear here by themselves.');
  const cards = approvals.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).map(cardView);
  return html`${heading(`${counted(approvals.length, 'command')} waiting for you`)}${cards}`;
}

export function historyView(approvals: readonly Approval[], limit: number): Markup {
  if (approvals.length === 0) return empty('No history yet', 'Commands that ran or were refused appear here.');
  return html`${heading(approvals.length < limit ? 'History' : `The latest ${limit} commands`)}${approvals.map(historyRow)}`;
}

export function grantsView(grants: readonly Grant[], sessions: readonly Session[]): Markup {
  const paused = sessions.filter((session) => session.paused);
  return html`${grants.length > 0 ? heading('Allowed without asking') : empty('No grants', 'Approve a command for a session or a time, and it appears here.')}
    ${grants.map(grantRow)}
    ${paused.length > 0 && heading('Paused sessions')}
    ${paused.map(pausedRow)}`;
}

function historyRow({ id, status, commandText, caller, createdAt, result }: Approval): Markup {
  const hidden = commandText.length - PREVIEW_LENGTH;
  return html`<div class="panel row" data-key="${id} ${status}">
    ${statusBadge(status)}
    <a href="approvals/${id}">
      <code>${shown(visibleLine(commandText.slice(0, PREVIEW_LENGTH)))}</code>
      <small>${hidden > 0 && `… and ${counted(hidden, 'more character')} · `}${shown(caller)} · ${moment(createdAt)}${result && ` · ${endingOf(result)}`}</small>
    </a>
    ${undoButton(id, result)}
  </div>`;
}

function grantRow({ id, covers, caller, sessionId, by, expiresAt }: Grant): Markup {
  return html`<div class="panel row" data-key="${id}">
    <div>
      ${covers.map((effect) => html`<code>${shown(effect)}</code>`)}
      <small>For ${shown(caller)}${sessionId && html` in session ${shown(sessionId)}`} · given by ${shown(by)} · ends ${moment(expiresAt)}</small>
    </div>
    <button type="button" class="danger" data-action="revoke" data-id="${id}">Revoke</button>
  </div>`;
}

function pausedRow({ id, caller }: Session): Markup {
  return html`<div class="panel row" data-key="${caller} ${id}">
    <div><code>${shown(id)}</code><small>${shown(caller)} was refused many times in a row</small></div>
    <button type="button" data-action="resume" data-id="${id}" data-caller="${caller}">Resume</button>
  </div>`;
}

function heading(text: string): Markup {
  return html`<h1 data-key="${text}">${text}</h1>`;
}

function empty(title: string, detail: string): Markup {
  return html`<div class="empty" data-key="${title}"><h1>${title}</h1><p>${detail}</p></div>`;
}
