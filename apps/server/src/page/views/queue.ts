import type { Session } from '@shellgate/protocol';
import { html } from 'hono/html';
import { type CardState, cardView } from './card.ts';
import { action, empty, headline } from './controls.ts';
import { pausedRow } from './grants.ts';
import { bySession, groupHeading } from './groups.ts';
import { counted, type Markup, preview } from './text.ts';

export function queueView(cards: readonly CardState[], paused: readonly Session[]): Markup {
  const waiting = cards.filter(({ approval }) => approval.status === 'pending' && !approval.decision).length;
  const names = paused.map(({ id }) => preview(id, 40)).join(', ');
  const alert = paused.length > 0 ? `${counted(paused.length, 'session')} paused after many refusals: ${names}` : '';
  const controls = html`<button type="button" class="ghost" data-action="redraw">Clear ended</button>
    ${action('rejectAll', 'Reject all…', { tone: 'danger acts' })}`;
  const rejectGroup = html`<button type="button" class="plain acts" data-action="rejectAll">Reject these…</button>`;
  const groups = bySession(cards, ({ approval }) => approval).map(
    ([asker, own]) => html`${groupHeading(asker, rejectGroup)}${own.map((card) => cardView(card))}`,
  );
  return html`${headline(waiting > 0 ? `${counted(waiting, 'command')} waiting` : 'Queue', { alert, waiting, controls })}
    <div class="list">
      ${empty('Nothing is waiting', 'Commands that need a person appear here by themselves.')}
      ${paused.map(pausedRow)}${groups}
    </div>`;
}
