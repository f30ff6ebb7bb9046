import type { CheckpointDiff, FileDiff } from '@shellgate/protocol';
import { html } from 'hono/html';
import type { CheckpointSummary } from '../parts/steps.ts';
import { action } from './controls.ts';
import { block } from './output.ts';
import { counted, type Markup, moment, shown } from './text.ts';

const OMITTED = { secret: 'holds secrets', binary: 'is not text', 'too large': 'is too large to show' };
const LINE_CLASSES: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'hunk' };
const FILES_IN_VIEW = 10;

export function stepStatus(step: CheckpointSummary | undefined): Markup {
  const { total = 0, undone, destroyed = [] } = step ?? {};
  const losses = destroyed.map(({ message }) => html`<b class="bad">${shown(message)}</b> `);
  const said = undone
    ? html`<b class="busy">Undone</b> by ${shown(undone.by)} ${moment(undone.at)}.`
    : html`${losses}${counted(total, 'change')}.`;
  return html`<span data-live="step">${step && said}</span>`;
}

export function stepControls(step: CheckpointSummary | undefined): Markup {
  const undo = { offered: step !== undefined && !step.undone, target: step?.id, tone: 'ghost' };
  const takeBack = { offered: step?.undone !== undefined, target: step?.undone?.checkpointId, tone: 'ghost' };
  return html`${action('takeBack', 'Take back', takeBack)}${action('undoSince', 'Undo to here…', undo)}${action('undo', 'Undo', undo)}`;
}

/** `diff` is absent when the checkpoint is not here. */
export function changesView({ destroyed = [] }: CheckpointSummary, diff: CheckpointDiff | undefined): Markup {
  const losses = destroyed.map(({ message }) => html`<p class="bad">${shown(message)}</p>`);
  if (!diff) return html`${losses}<p>There is no diff: its checkpoint was removed, or is on another replica.</p>`;
  const { files, git = [], total = files.length } = diff;
  const unlisted = total - files.length - git.length;
  const gitLines = git.map(({ change, path }) => `${change.padEnd(9)}${path}`).join('\n');
  return html`${losses}<h3>${counted(total, 'change')}</h3>
    ${gitLines && block('Git', shown(gitLines))}
    ${files.map((file, index) => fileView(file, index < FILES_IN_VIEW))}
    ${unlisted > 0 && html`<p>And ${counted(unlisted, 'more change')}, which undo covers too.</p>`}`;
}

function fileView({ path, change, patch, omitted }: FileDiff, isOpen: boolean): Markup {
  const title = html`<code>${shown(path)}</code> <small>${change}${omitted && `; it ${OMITTED[omitted]}`}</small>`;
  if (!patch) return html`<p>${title}</p>`;
  const lines = patch
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => html`<span class="${LINE_CLASSES[line.charAt(0)]}">${shown(line)}\n</span>`);
  return html`<details class="attachment diff" ${isOpen && 'open'}><summary>${title}</summary><pre tabindex="0"><code>${lines}</code></pre></details>`;
}
