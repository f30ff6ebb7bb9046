import type { Approval } from '@shellgate/protocol';
import { html } from 'hono/html';
import { block, coloured } from './output.ts';
import { counted, type Markup, moment, shown } from './text.ts';

/** What became of a command: the decision, and its output. */
export function outcomeView({ status, decision, message, result }: Approval): Markup {
  const decided =
    decision &&
    html`<p><b>${decision.approved ? 'Approved' : 'Rejected'}</b> by ${shown(decision.by)} ${moment(decision.at)}${decision.comment && html`: <q>${shown(decision.comment)}</q>`}</p>`;
  if (!result)
    return html`${decided}${message && status !== 'rejected' && status !== 'denied' && html`<p>${shown(message)}</p>`}`;
  const written = counted(result.stdoutBytes + result.stderrBytes, 'byte');
  return html`${decided}
    <p>Ran ${result.confined ? 'in the sandbox' : 'without a sandbox'} for ${Math.round(result.durationMs).toLocaleString('en')} ms.</p>
    ${result.truncated && html`<p>It wrote ${written}. Only the start and the end were kept.</p>`}
    ${result.hint && html`<p>${shown(result.hint.message)}</p>`}
    ${result.stdout && block('Output', coloured(result.stdout))}
    ${result.stderr && block('Errors', coloured(result.stderr))}
    ${result.checkpoint?.notCovered.map((gap) => html`<p><small>Undo does not cover: ${shown(gap)}</small></p>`)}`;
}
