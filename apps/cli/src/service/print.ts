import { styleText } from 'node:util';
import { cardFor } from '@shellgate/gate/internal';
import type { Approval, Execution } from '@shellgate/protocol';
import { visible, visibleLine } from '@shellgate/text';
import type { ServiceFlags } from './connect.ts';

const LABEL_WIDTH = 15;
const MOST_LOSSES = 100;

/** Prints `value` as JSON when that was asked for, and otherwise its text. */
export function print({ json }: ServiceFlags, value: unknown, text: string): void {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const safeJson = () => JSON.stringify(value, null, 2).replace(/[^\n -~]/g, escaped);
  console.log(json ? safeJson() : text);
}

/** The approval page's card, for a terminal. */
export function cardText(approval: Approval): string {
  const { id, status, caller, sessionId, context, intent, evaluation, expiresAt } = approval;
  const card = cardFor(approval);
  const command = card.command.map(({ text, risky }) =>
    risky ? styleText('yellow', styleText('underline', visible(text))) : visible(text),
  );
  return [
    `${styleText('bold', id)}  ${styleText(status === 'pending' ? 'yellow' : 'dim', status)}`,
    block(command.join('')),
    ...rows('Reason', [`${evaluation.reason} (${evaluation.code})`, ...card.otherReasons]),
    ...rows("Agent's claim", [intent]),
    ...rows('From', [`${caller}${sessionId ? `, session ${sessionId}` : ''}, in ${context.cwd}`]),
    ...rows(
      'Effects',
      card.effects.map(({ verb, object }) => `${verb} ${object}`),
    ),
    ...rows('Would be lost', [
      ...card.losses.slice(0, MOST_LOSSES).map(({ path, state }) => `${path} (${state})`),
      card.losses.length > MOST_LOSSES ? `and ${card.losses.length - MOST_LOSSES} more, which --json lists` : undefined,
    ]),
    ...rows(
      'Safety net',
      card.assurances.map(({ text }) => text),
    ),
    ...rows('Safer way', [evaluation.suggestion]),
    ...rows('Expires', [status === 'pending' ? expiresAt : undefined]),
    ...card.attachments.flatMap(({ title, text }) => [`  ${visibleLine(title)}`, block(visible(text.trimEnd()))]),
    ...outcomeLines(approval),
  ].join('\n');
}

export function outcomeLines({ decision, message, result }: Execution): string[] {
  const output = `${result?.stdout ?? ''}${result?.stderr ?? ''}`.trimEnd();
  return [
    ...rows(decision?.approved ? 'Approved by' : 'Rejected by', [decision?.by, decision?.comment]),
    ...rows('Message', [message]),
    ...rows('Result', [result && (result.outcome === 'exited' ? `exit ${result.exitCode}` : result.outcome)]),
    ...rows('Destroyed', result?.checkpoint?.destroyed?.map((loss) => loss.message) ?? []),
    ...(output ? [block(visible(output))] : []),
  ];
}

function rows(label: string, values: readonly (string | null | undefined)[]): string[] {
  return values
    .filter((value): value is string => Boolean(value))
    .map((value, index) => `  ${styleText('dim', (index ? '' : label).padEnd(LABEL_WIDTH))}${visibleLine(value)}`);
}

/** A bar before every line, so that untrusted text cannot pass for a part of the card. */
function block(text: string): string {
  return text.replace(/^/gm, '  │ ');
}
