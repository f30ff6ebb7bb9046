import type { ExecutionStatus } from '@shellgate/protocol';
import { visible } from '@shellgate/text';
import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;

/** Untrusted text: `html` escapes it, and characters that would not be seen are spelt out and highlighted. */
export function shown(text: string): Markup {
  const parts = visible(text).split(/((?:‹U\+[0-9A-F]+›)+)/);
  return html`${parts.map((part, index) => (index % 2 ? html`<span class="unseen">${part}</span>` : part))}`;
}

export function statusBadge(status: ExecutionStatus): Markup {
  return html`<span class="badge ${status}">${status === 'pending' ? 'Needs approval' : status}</span>`;
}

/** The page's script keeps it current, as "in 5 minutes" or "2 hours ago". */
export function moment(time: string): Markup {
  return html`<time datetime="${time}" title="${time}"></time>`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
