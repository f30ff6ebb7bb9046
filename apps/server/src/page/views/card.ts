import { type Card, cardFor } from '@shellgate/gate/card/card';
import type { Approval } from '@shellgate/protocol';
import { html } from 'hono/html';
import { outcomeView } from './outcome.ts';
import { counted, type Markup, moment, shown, statusBadge } from './text.ts';

const ROWS_IN_VIEW = 10;

/** The page replaces an element only when its `data-key` changes, which keeps focus and a half-typed comment. */
export function cardView(approval: Approval): Markup {
  const { id, status, evaluation, context, caller, sessionId, intent, expiresAt, createdAt } = approval;
  const card = cardFor(approval);
  const pending = status === 'pending';
  const lines = approval.commandText.split('\n').length;
  return html`<article class="panel card ${status}" data-key="${id} ${status}" aria-labelledby="reason-${id}">
    <header>
      ${statusBadge(status)}
      <span class="who">${shown(caller)}${sessionId && html` · session ${shown(sessionId)}`}</span>
      <a class="when" href="approvals/${id}">${pending && expiresAt ? html`Expires ${moment(expiresAt)}` : moment(createdAt)}</a>
    </header>
    <h2 id="reason-${id}">${withCode(evaluation.reason)}</h2>
    <figure class="terminal">
      <figcaption><span>${shown(context.cwd)}</span><span>${context.shell} · ${context.os}${lines > 1 && ` · ${counted(lines, 'line')}`}</span></figcaption>
      <pre class="command"><code>${card.command.map(({ text, risky }) => (risky ? html`<mark>${shown(text)}</mark>` : shown(text)))}</code></pre>
    </figure>
    <dl>
      ${row('Agent’s claim', intent ? html`<q>${shown(intent)}</q> <small>not verified</small>` : html`<small>No intent given</small>`)}
      ${listRow(
        'Also found',
        card.otherReasons.map((reason) => html`<li>${withCode(reason)}</li>`),
      )}
      ${listRow('Effects', card.effects.toSorted((a, b) => Number(b.risky) - Number(a.risky)).map(effectItem))}
      ${listRow(
        'Would be lost',
        card.losses.map(
          ({ state, path }) => html`<li class="loss"><code>${shown(path)}</code> <small>${state}</small></li>`,
        ),
      )}
      ${listRow(
        'Safety net',
        card.assurances.map(({ safe, text }) => html`<li class="${safe ? 'safe' : 'unsafe'}">${shown(text)}</li>`),
      )}
      ${evaluation.suggestion && row('Safer way', withCode(evaluation.suggestion))}
      ${row('Rule', html`<code>${shown(evaluation.code)}</code> <small>${evaluation.tier} tier</small>`)}
    </dl>
    ${card.attachments.map(attachmentView)}
    ${pending ? decisionView(approval) : outcomeView(approval)}
  </article>`;
}

function decisionView({ id, sessionId }: Approval): Markup {
  return html`<form class="decision">
    <textarea name="comment" rows="1" maxlength="4000" aria-label="Comment for the agent" placeholder="Comment for the agent (optional)"></textarea>
    <select name="grant" aria-label="How long to allow it">
      <option value="">Just this once</option>
      ${sessionId && html`<option value="session">For this session</option>`}
      <option value="15">For 15 minutes</option>
      <option value="60">For 1 hour</option>
    </select>
    <button type="button" class="danger" data-action="reject" data-id="${id}">Reject</button>
    <button type="button" class="primary" data-action="approve" data-id="${id}">Approve</button>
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

/** Reasons quote parts of the command in backticks. */
function withCode(sentence: string): Markup {
  const parts = sentence.split(/`([^`]+)`/);
  return html`${parts.map((part, index) => (index % 2 ? html`<code>${shown(part)}</code>` : shown(part)))}`;
}

function row(label: string, content: Markup): Markup {
  return html`<div><dt>${label}</dt><dd>${content}</dd></div>`;
}

function listRow(label: string, items: readonly Markup[]): Markup | undefined {
  if (items.length === 0) return undefined;
  const rest = items.slice(ROWS_IN_VIEW);
  const more = rest.length > 0 && html`<details><summary>and ${rest.length} more</summary><ul>${rest}</ul></details>`;
  return row(label, html`<ul>${items.slice(0, ROWS_IN_VIEW)}</ul>${more}`);
}
