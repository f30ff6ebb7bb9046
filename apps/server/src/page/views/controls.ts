import { html } from 'hono/html';
import type { Markup } from './text.ts';

/** A button that is not on offer keeps its place, so that no other one ever appears under the pointer. */
export function action(name: string, label: string, { offered = true, target = '', tone = '' } = {}): Markup {
  return html`<button type="button" class="${tone}" data-action="${name}" data-live="${name}" data-target="${target}" ${!offered && 'disabled'}>${label}</button>`;
}

/** A line of fixed height that says where an item stands. The page's script lays its notices over it. */
export function statusLine(content: Markup): Markup {
  return html`<div class="status">${content}<p class="notice" role="status" tabindex="-1"></p></div>`;
}

/** A list's title. Its height is fixed, since its words change. */
export function headline(title: string, { alert = '', waiting = 0, controls = html`` } = {}): Markup {
  return html`<header class="headline" data-key="headline" data-waiting="${waiting}">
    <h1 data-live="title">${title}</h1>
    ${statusLine(html`<p class="alert" data-live="alert">${alert}</p>`)}
    <div class="controls">${controls}</div>
  </header>`;
}

export function empty(title: string, detail: string): Markup {
  return html`<div class="empty"><h2>${title}</h2><p>${detail}</p></div>`;
}
