import type { Grant, Session } from '@shellgate/protocol';
import { html } from 'hono/html';
import { action, empty, headline, statusLine } from './controls.ts';
import { activityOf, askerName, groupOf } from './groups.ts';
import { address, type Markup, moment, preview, shown } from './text.ts';

export function grantsView(grants: readonly Grant[], paused: readonly Session[]): Markup {
  const controls = html`<button type="button" class="ghost" data-action="redraw">Clear ended</button>`;
  return html`${headline('Allowed without asking', { controls })}
    <div class="list">
      ${empty('No grants', 'Approve a command for a session or a time, and it appears here.')}
      ${paused.map(pausedRow)}${grants.map(grantRow)}
    </div>`;
}

function grantRow(grant: Grant): Markup {
  const { id, covers, by, execution, command = covers.join('; '), workspace, expiresAt } = grant;
  const term = expiresAt ? html`Ends ${moment(expiresAt)}.` : 'Lasts until it is revoked.';
  return html`<div class="panel row" data-key="${id}" data-status="held" data-name="${preview(command)}" data-gone="This grant has ended.">
    <div>
      ${covers.map((effect) => html`<p>${shown(effect)}</p>`)}
      <small>For ${askerName(grant)}${workspace && html` in <code>${shown(workspace)}</code>`}${execution && html`, given on <a href="approvals/${execution}"><code>${shown(preview(command, 160))}</code></a>`}</small>
    </div>
    ${statusLine(html`<p data-live="status">Given by ${shown(by)}. ${term}</p>`)}
    <div class="controls acts">${action('revoke', 'Revoke', { target: id, tone: 'danger' })}</div>
  </div>`;
}

export function pausedRow({ id, caller }: Session): Markup {
  const asker = { caller, sessionId: id };
  const target = address(`sessions/${encodeURIComponent(id)}/resume`, { caller });
  return html`<div class="panel row" data-key="paused ${groupOf(asker)}" data-status="paused" data-pauses="${groupOf(asker)}" data-name="${preview(id)}" data-gone="It is no longer paused.">
    <div><p><b>Paused:</b> <a href="${activityOf(asker)}">${askerName(asker)}</a></p></div>
    ${statusLine(html`<p data-live="status">Many of its commands in a row were refused. All are refused until you resume it.</p>`)}
    <div class="controls acts">${action('resume', 'Resume', { target })}</div>
  </div>`;
}
