import { type Redactor, visible } from '@shellgate/text';
import type { HookCall } from './before-tool.ts';
import type { Fields } from './input.ts';
import { isRouted, withdrawTicket } from './routing/route.ts';
import { outputRedactor } from './run/redaction.ts';
import { lossNote } from './steps.ts';

/** An image or a document, which is not text. */
const ENCODED_FIELD = /^(base64|data)$/;

/** Notes what the tool changed. Answers if its output holds secrets, or if it destroyed something. */
export async function afterTool(hook: HookCall): Promise<Fields | undefined> {
  const { host, input, call, gate, deadline } = hook;
  const { hooks } = gate.resources.settings;
  if (hooks.mode === 'observe') return undefined;
  if (isRouted(hook) && !call.isBackground) withdrawTicket(hook);
  const output = host.outputOf?.(input.fields);
  // Claude Code hands over the whole file that it edited, and shows its model none of it. Others show the lines around.
  const isUnshown = host.name === 'claude' && call.command.startsWith('file:write');
  const shown = isUnshown || !output || Object(output).isImage ? output : redacted(output, outputRedactor(gate, call));
  // A step that cannot be ended now stays open, and still holds its copies.
  const checkpoint = await deadline.race(gate.steps.end(call), hooks.deadlineSeconds).catch(() => undefined);
  const loss = checkpoint && lossNote(checkpoint);
  const note = loss && visible(`shellgate: ${gate.resources.redactor.redact(loss)}`);
  const isSame = JSON.stringify(shown) === JSON.stringify(output);
  return isSame && !note ? undefined : host.afterwards?.({ output: isSame ? undefined : shown, note }, input.fields);
}

function redacted(value: unknown, redactor: Redactor): unknown {
  if (typeof value === 'string') return redactor.redact(value);
  if (Array.isArray(value)) return value.map((item) => redacted(item, redactor));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(
    fields.map(([name, inner]) => [name, ENCODED_FIELD.test(name) ? inner : redacted(inner, redactor)]),
  );
}
