import { html } from 'hono/html';
import { address, type Markup, shown } from './text.ts';

export interface CallerSession {
  readonly caller: string;
  readonly sessionId?: string;
}

export function groupOf({ caller, sessionId }: CallerSession): string {
  return JSON.stringify([caller, sessionId]);
}

export function askerName({ caller, sessionId }: CallerSession): Markup {
  return html`${shown(caller)}${sessionId && html` · session ${shown(sessionId)}`}`;
}

export function activityOf({ caller, sessionId }: CallerSession): string {
  return address('activity', { caller, session: sessionId });
}

/** Items by session, each session where its first item stood. */
export function bySession<Item>(
  items: readonly Item[],
  askerOf: (item: Item) => CallerSession,
): [CallerSession, Item[]][] {
  const groups = new Map<string, [CallerSession, Item[]]>();
  for (const item of items) {
    const asker = askerOf(item);
    const group = groups.get(groupOf(asker)) ?? [asker, []];
    group[1].push(item);
    groups.set(groupOf(asker), group);
  }
  return [...groups.values()];
}

export function groupHeading(asker: CallerSession, controls?: Markup): Markup {
  return html`<header class="group" data-group="${groupOf(asker)}">
    <h2><a href="${activityOf(asker)}">${askerName(asker)}</a></h2>${controls}
  </header>`;
}
