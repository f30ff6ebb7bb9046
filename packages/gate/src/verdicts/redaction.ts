import type { Finding } from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';

export type Redact = Pick<Redactor, 'redact'>;

/** Moving a span reads the whole command, so only the first and strictest findings keep theirs. */
const MAX_MOVED_SPANS = 32;

/** JSON data with every string redacted. Parts that hold no secret are shared, not copied. */
export function redactAll<Value>(value: Value, redactor: Redact): Value {
  if (typeof value === 'string') return redactor.redact(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  let result = value;
  for (const key in value) {
    const redacted = redactAll(value[key], redactor);
    if (redacted === value[key]) continue;
    if (result === value) result = (Array.isArray(value) ? [...value] : { ...value }) as typeof value;
    result[key] = redacted as (typeof result)[typeof key];
  }
  return result;
}

/** Each value is read with what stands before it, because `--token` or `API_KEY=` may be all that marks a secret. */
export function redactAfter(label: string, value: string, redactor: Redactor): string {
  const redacted = redactor.redact(label + value);
  return redacted.startsWith(label) ? redacted.slice(label.length) : redactor.redact(value);
}

export function redactCommand(command: string | string[], redactor: Redactor): string | string[] {
  if (typeof command === 'string') return redactor.redact(command);
  return command.map((word, index) => {
    const option = command[index - 1];
    return option?.startsWith('-') ? redactAfter(`${command[0]} ${option} `, word, redactor) : redactor.redact(word);
  });
}

/** The command without its secrets, and findings whose spans index that text. */
export function redactMarked(
  text: string,
  findings: readonly Finding[],
  redactor: Redactor,
): { commandText: string; findings: Finding[] } {
  const commandText = redactor.redact(text);
  if (commandText === text) return { commandText, findings: [...findings] };

  function moved(offset: number): number {
    const before = redactor.redact(text.slice(0, offset));
    let shared = 0;
    while (shared < before.length && before[shared] === commandText[shared]) shared++;
    return shared;
  }

  return {
    commandText,
    findings: findings.map(({ span, ...finding }, index) =>
      span && index < MAX_MOVED_SPANS ? { ...finding, span: [moved(span[0]), moved(span[1])] } : finding,
    ),
  };
}
