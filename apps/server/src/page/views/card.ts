import { type Card, cardFor, repeats } from '@shellgate/gate/internal';
import type { Approval, Context } from '@shellgate/protocol';
import { html } from 'hono/html';
import { isOpen } from '../parts/part.ts';
import { action, statusLine } from './controls.ts';
import { askerName, groupOf } from './groups.ts';
import { lastLine } from './output.ts';
import { statusBadge, statusInWords } from './status.ts';
import { counted, type Markup, moment, preview, shown, withCode } from './text.ts';

const ROWS_IN_VIEW = 10;
const MOST_ROWS = 1000;

export interface CardState {
  readonly approval: Approval;
  /** The page has the card, and needs only its live parts. */
  readonly isDrawn: boolean;
  /** Set while it runs. */
  readonly output?: string;
}

/** What a card holds on a page of its own. `below` may grow, so nothing to click follows it. */
export interface CardExtras {
  readonly status: Markup;
  readonly controls: Markup;
  readonly below: Markup;
}

export function cardView({ approval, isDrawn, output }: CardState, extras?: CardExtras): Markup {
  const { id, status, decision, commandText, createdAt } = approval;
  const isWaiting = status === 'pending' && !decision;
  const stop =
    (isDrawn || isOpen(status)) && action('stop', 'Stop', { offered: status === 'running', tone: 'ghost danger' });
  const state = isWaiting ? waitingInWords(approval) : statusInWords(approval);
  const latest = output && !extras && html`<code>${shown(lastLine(output))}</code>`;
  return html`<article class="panel card" data-key="${id}" data-status="${status}" data-group="${groupOf(approval)}" data-name="${preview(commandText)}" aria-labelledby="reason-${id}">
    <header>
      ${statusBadge(approval)}
      <span class="who">${askerName(approval)} · ${moment(createdAt)}</span>
      ${!extras && html`<a href="approvals/${id}">Details</a>`}
    </header>
    ${!isDrawn && bodyView(approval)}
    <footer>
      ${(isWaiting || isDrawn) && decisionView(approval, isWaiting)}
      ${statusLine(html`<p><span data-live="status">${state} ${latest}</span> ${extras?.status}</p>`)}
      <div class="controls acts">${stop}${extras?.controls}</div>
    </footer>
    ${extras?.below}
  </article>`;
}

function waitingInWords(approval: Approval): Markup {
  const warnings = repeats(approval).map(({ text }) => html`<b class="waiting">${text}.</b> `);
  return html`${warnings}${approval.expiresAt && html`Expires ${moment(approval.expiresAt)}.`}`;
}

function bodyView(approval: Approval): Markup {
  const { id, evaluation, context, intent } = approval;
  // The count of identical requests changes, so it is in the status line.
  const card = cardFor({ ...approval, identical: undefined });
  const effects = card.effects.toSorted((a, b) => Number(b.risky) - Number(a.risky)).map(effectItem);
  const reasons = card.otherReasons.map((reason) => html`<li>${withCode(reason)}</li>`);
  const losses = card.losses.map(
    ({ state, path }) => html`<li class="loss"><code>${shown(path)}</code> <small>${state}</small></li>`,
  );
  const assurances = card.assurances.map(
    ({ safe, text }) => html`<li class="${safe ? 'safe' : 'unsafe'}">${shown(text)}</li>`,
  );
  return html`<h2 id="reason-${id}">${withCode(evaluation.reason)}</h2>
    ${commandView(card.command, context)}
    <dl>
      ${claimRow(intent)}
      ${listRow('Also found', reasons)}
      ${listRow('Effects', effects)}
      ${listRow('Would be lost', losses)}
      ${listRow('Safety net', assurances)}
      ${evaluation.suggestion && row('Safer way', withCode(evaluation.suggestion))}
      ${ruleRow(evaluation)}
    </dl>
    ${card.attachments.map(attachmentView)}`;
}

export function commandView(pieces: Card['command'], { cwd, shell, os }: Context): Markup {
  const lines = pieces
    .map(({ text }) => text)
    .join('')
    .split('\n').length;
  return html`<figure class="terminal">
    <figcaption><span>${shown(cwd)}</span><span>${shell} · ${os}${lines > 1 && ` · ${counted(lines, 'line')}`}</span></figcaption>
    <pre class="command"><code>${pieces.map(({ text, risky }) => (risky ? html`<mark>${shown(text)}</mark>` : shown(text)))}</code></pre>
  </figure>`;
}

export function claimRow(intent: string | undefined): Markup {
  return row(
    'Agent’s claim',
    intent ? html`<q>${shown(intent)}</q> <small>not verified</small>` : html`<small>No intent given</small>`,
  );
}

export function ruleRow({ code, tier }: { code: string; tier: string }): Markup {
  return row('Rule', html`<code>${shown(code)}</code> <small>${tier} tier</small>`);
}

function decisionView({ sessionId, mayGrantAlways }: Approval, offered: boolean): Markup {
  return html`<form class="decision acts" autocomplete="off">
    <textarea name="comment" data-live="comment" ${!offered && 'readonly'} rows="1" maxlength="4000" aria-label="Comment for the agent" placeholder="Comment for the agent (optional)"></textarea>
    <select name="grant" data-live="grant" ${!offered && 'disabled'} aria-label="How long to allow it">
      <option value="">Just this once</option>
      ${sessionId && html`<option value="session">For this session</option>`}
      <option value="15">For 15 minutes</option>
      <option value="60">For 1 hour</option>
      ${mayGrantAlways && html`<option value="always">Always, for this task here</option>`}
    </select>
    ${action('reject', 'Reject', { offered, tone: 'danger' })}
    ${action('approve', 'Approve', { offered, tone: 'primary' })}
  </form>`;
}

function effectItem({ verb, object, risky }: Card['effects'][number]): Markup {
  return html`<li class="${risky ? 'risky' : ''}">${verb} <code>${shown(object)}</code></li>`;
}

function attachmentView({ title, text }: Card['attachments'][number]): Markup {
  return html`<details class="attachment" open>
    <summary>${shown(title)} <small>${counted(text.trimEnd().split('\n').length, 'line')}</small></summary>
    <pre><code>${shown(text)}</code></pre>
  </details>`;
}

export function row(label: string, content: Markup): Markup {
  return html`<div><dt>${label}</dt><dd>${content}</dd></div>`;
}

function listRow(label: string, items: readonly Markup[]): Markup | undefined {
  if (items.length === 0) return undefined;
  const rest = items.slice(ROWS_IN_VIEW, MOST_ROWS);
  const unlisted =
    items.length > MOST_ROWS && html`<li>and ${counted(items.length - MOST_ROWS, 'other')}, not listed here</li>`;
  const summary = `and ${(items.length - ROWS_IN_VIEW).toLocaleString('en')} more`;
  const more = rest.length > 0 && html`<details><summary>${summary}</summary><ul>${rest}${unlisted}</ul></details>`;
  return row(label, html`<ul>${items.slice(0, ROWS_IN_VIEW)}</ul>${more}`);
}
