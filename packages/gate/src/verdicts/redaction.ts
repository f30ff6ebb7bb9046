import type { DatasetRecord, Finding, Verdict } from '@shellgate/protocol';
import { REDACTED, type Redactor, redactAfter, secretsOfVariable } from '@shellgate/text';
import type { Evaluation } from '../evaluation/port.ts';

export type Redact = Pick<Redactor, 'redact'>;

/** These hold one of our own words, which a value that is named a secret must not blot out. */
const OWN_WORDS = new Set(
  'id verdict code tier outcome kind match access change action loses origin what by from to secret os shell'.split(
    ' ',
  ),
);

/** JSON data of ours with every string redacted. Parts that hold no secret are shared, not copied. */
export function redactAll<Value>(value: Value, redactor: Redact): Value {
  if (typeof value === 'string') return redactor.redact(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return redactItems(value, redactor) as Value;
  let result = value;
  for (const key in value) {
    const inner = value[key];
    if (typeof inner === 'string' ? OWN_WORDS.has(key) : typeof inner !== 'object') continue;
    const redacted = redactAll(inner, redactor);
    if (redacted === inner) continue;
    if (result === value) result = { ...value };
    result[key] = redacted as (typeof result)[typeof key];
  }
  return result;
}

function redactItems(items: unknown[], redactor: Redact): unknown[] {
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const redacted = redactAll(items[index], redactor);
    if (redacted === items[index]) continue;
    if (result === items) result = [...items];
    result[index] = redacted;
  }
  return result;
}

export function redactedVerdict({ verdict, redactor }: Pick<Evaluation, 'verdict' | 'redactor'>): Verdict {
  return redactAll(verdict, redactor);
}

/** In an argv array, the word before may be all that marks a secret. */
export function redactCommand(command: string | string[], { redactCode }: Redactor): string | string[] {
  if (typeof command === 'string') return redactCode(command);
  return command.map((word, index) =>
    index > 0 ? redactAfter(`${command[index - 1]?.slice(-64)} `, word, redactCode) : redactCode(word),
  );
}

export function redactVariables(env: Readonly<Record<string, string>>, redactor: Redactor): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [redactor.redactCode(name), redactor.redactVariable(name, value)]),
  );
}

/** The command without its secrets, and findings whose spans index that text. */
export function redactMarked(
  text: string,
  findings: readonly Finding[],
  redactor: Redactor,
): { commandText: string; findings: Finding[] } {
  const hidden = redactor.findInCode(text);
  if (hidden.length === 0) return { commandText: text, findings: [...findings] };
  let shift = 0;
  const shifts = hidden.map(({ start, end }) => (shift += REDACTED.length - (end - start)));

  /** A place inside a secret moves to the end of its stand-in. */
  function moved(offset: number): number {
    let [low, high] = [0, hidden.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((hidden[middle]?.start ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return Math.max(offset, hidden[low - 1]?.end ?? 0) + (shifts[low - 1] ?? 0);
  }

  return {
    commandText: redactor.redactCode(text),
    findings: findings.map(({ span, ...finding }) =>
      span ? { ...finding, span: [moved(span[0]), moved(span[1])] } : finding,
    ),
  };
}

/** A dataset's record, whose other fields may hold anything, in their names too. */
export function redactedRecord(record: DatasetRecord, known: Redactor): DatasetRecord {
  const variables = Object.entries(record.env ?? {}).filter(([, value]) => typeof value === 'string');
  const redactor = known.with(variables.flatMap(([name, value]) => secretsOfVariable(name, value)));
  function redacted(value: unknown, name: string): unknown {
    if (typeof value === 'string') return redactAfter(`${name}=`, value, redactor.redact);
    if (Array.isArray(value)) return value.map((item) => redacted(item, name));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [redactor.redact(key), redacted(inner, key)]),
    );
  }
  const fields = Object.entries(record).map(([name, value]) => {
    if (name === 'command') return [name, redactCommand(record.command, redactor)];
    return [name, name === 'expect' || name === 'verdict' ? value : redacted(value, name)];
  });
  return Object.fromEntries(fields);
}

/** An evaluation as a report may show it. */
export function redactedEvaluation(evaluation: Evaluation): Evaluation {
  const shown = redactedVerdictAndText(evaluation);
  const allFindings = redactAll(evaluation.allFindings, evaluation.redactor);
  return { ...evaluation, ...shown, parts: redactedParts(evaluation, shown.verdict), allFindings };
}

export function redactedVerdictAndText(evaluation: Evaluation): Pick<Evaluation, 'verdict' | 'commandText'> {
  const verdict = redactedVerdict(evaluation);
  const { commandText, findings } = redactMarked(evaluation.commandText, verdict.findings, evaluation.redactor);
  return { verdict: { ...verdict, findings }, commandText };
}

/** A part's effects are the `redacted` verdict's own objects, by which they are matched up. */
export function redactedParts({ verdict, parts, redactor }: Evaluation, redacted: Verdict): Evaluation['parts'] {
  const effects = new Map(verdict.effects.map((effect, index) => [effect, redacted.effects[index] ?? effect]));
  return parts.map((part) => {
    const [program = '', ...args] = redactCommand([part.program, ...part.args], redactor);
    const own = part.effects.map((effect) => effects.get(effect) ?? redactAll(effect, redactor));
    return { ...part, program, args, operands: redactAll(part.operands, redactor), effects: own };
  });
}
