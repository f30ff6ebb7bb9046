import type { Redactor } from '@shellgate/text';
import type { HookCall } from './before-tool.ts';
import type { Fields } from './input.ts';
import { isRouted, withdrawTicket } from './routing/route.ts';
import { outputRedactor } from './run/redaction.ts';

/** An image or a document, which is not text. */
const ENCODED_FIELD = /^(base64|data)$/;

/** Notes what the tool changed, and gives the answer that hides the secrets in its output, if it has any. */
export async function afterTool(hook: HookCall): Promise<Fields | undefined> {
  const { host, input, call, gate } = hook;
  if (gate.resources.settings.hooks.mode === 'observe') return undefined;
  if (isRouted(hook) && !call.isBackground) withdrawTicket(hook);
  const output = host.output?.of(input.fields);
  const isEdit = call.kind === 'files' && !/^file:(read|search)/.test(call.command);
  const shown = isEdit || !output || Object(output).isImage ? output : redacted(output, outputRedactor(gate, call));
  return JSON.stringify(shown) === JSON.stringify(output) ? undefined : host.output?.replacedBy(shown);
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
