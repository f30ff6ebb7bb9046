import type { Approval, RunResult } from '@shellgate/protocol';
import { html } from 'hono/html';
import { counted, type Markup, moment, shown } from './text.ts';

/** What became of a command: the decision, its output, the files it changed and a way to undo them. */
export function outcomeView({ id, decision, message, result }: Approval): Markup {
  const decided =
    decision &&
    html`<p><b>${decision.approved ? 'Approved' : 'Rejected'}</b> by ${shown(decision.by)} ${moment(decision.at)}${decision.comment && html`: <q>${shown(decision.comment)}</q>`}</p>`;
  return html`<footer class="outcome">
    ${decided}
    ${message && decision?.approved !== false && html`<p>${shown(message)}</p>`}
    ${result && resultView(id, result)}
  </footer>`;
}

export function endingOf({ outcome, exitCode }: RunResult): string {
  return outcome === 'exited' ? `exit ${exitCode}` : outcome.replaceAll('_', ' ');
}

export function undoButton(id: string, result?: RunResult): Markup | undefined {
  const count = result?.checkpoint?.changes.length;
  if (!count) return undefined;
  return html`<button type="button" data-action="undo" data-id="${id}">Undo ${counted(count, 'change')}</button>`;
}

function resultView(id: string, result: RunResult): Markup {
  const { changes = [], notCovered = [] } = result.checkpoint ?? {};
  const sections = {
    Output: result.stdout,
    Errors: result.stderr,
    'Changed files': changes.map(({ change, path }) => `${change.padEnd(9)}${path}`).join('\n'),
  };
  const written = counted(result.stdoutBytes + result.stderrBytes, 'byte');
  return html`<p>Ran ${result.confined ? 'in the sandbox' : 'without a sandbox'} for ${Math.round(result.durationMs)} ms: <b>${endingOf(result)}</b></p>
    ${result.truncated && html`<p>It wrote ${written}. Only the start and the end were kept.</p>`}
    ${result.hint && html`<p>${shown(result.hint.message)}</p>`}
    ${Object.entries(sections).map(
      ([title, text]) =>
        text &&
        html`<details class="attachment" open><summary>${title}</summary><pre tabindex="0"><code>${shown(text)}</code></pre></details>`,
    )}
    ${notCovered.map((gap) => html`<p><small>Undo does not cover: ${shown(gap)}</small></p>`)}
    ${undoButton(id, result)}`;
}
