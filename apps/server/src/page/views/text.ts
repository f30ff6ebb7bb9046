import { visible, visibleLine } from '@shellgate/text';
import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;

/** Untrusted text: `html` escapes it, and characters that would not be seen are spelt out and highlighted. */
export function shown(text: string): Markup {
  const parts = visible(text).split(/((?:‹U\+[0-9A-F]+›)+)/);
  return html`${parts.map((part, index) => (index % 2 ? html`<span class="unseen">${part}</span>` : part))}`;
}

/** Reasons quote parts of the command in backticks. */
export function withCode(sentence: string): Markup {
  const parts = sentence.split(/`([^`]+)`/);
  return html`${parts.map((part, index) => (index % 2 ? html`<code>${shown(part)}</code>` : shown(part)))}`;
}

/** The start of a text on one line, saying that there is more. */
export function preview(text: string, length = 80): string {
  return visibleLine(text.slice(0, length)) + (text.length > length ? '…' : '');
}

export function commandLine(command: string | readonly string[]): string {
  if (typeof command === 'string') return command;
  return command.map((word) => (/^[\w./:=@%+,-]+$/.test(word) ? word : JSON.stringify(word))).join(' ');
}

/** The address of a view, without the parameters that are not set. */
export function address(view: string, parameters: Readonly<Record<string, string | undefined>>): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${view}?${new URLSearchParams(given)}` : view;
}

/** The page's script keeps it current, as "in 5 minutes" or "2 hours ago". */
export function moment(time: string): Markup {
  return html`<time datetime="${time}" title="${time}"></time>`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
