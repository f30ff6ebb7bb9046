import { html } from 'hono/html';
import type { Changes, Step } from '../parts/steps.ts';
import { action } from './controls.ts';
import { block } from './output.ts';
import { counted, type Markup, shown } from './text.ts';

export function stepStatus(step: Step | undefined): Markup {
  return html`<span data-live="step">${step && `Changed ${counted(step.total, 'file')}.`}</span>`;
}

export function stepControls(step: Step | undefined): Markup {
  return action('undo', 'Undo', { offered: step !== undefined, target: step?.id, tone: 'ghost' });
}

export function changesView(changes: Changes): Markup {
  const lines = changes.map(({ change, path }) => `${change.padEnd(9)}${path}`);
  return html`${lines.length > 0 && block('Changed files', shown(lines.join('\n')))}`;
}
