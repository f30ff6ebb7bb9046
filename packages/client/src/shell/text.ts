import type { Execution, GateError, RunResult } from '@shellgate/protocol';

const ENDINGS = {
  timed_out: 'Stopped: it ran out of time. Raise timeoutSeconds, or start it in the background with &.',
  output_limit: 'Stopped: it wrote too much output.',
  cancelled: 'Stopped: it was cancelled.',
  failed_to_start: 'It could not be started.',
} as const;

/** An ended execution, in words that a model can act on. */
export function executionText(execution: Execution, maxOutputLength = 30_000): string {
  const { status, evaluation, message, result } = execution;
  if (result) return resultText(result, maxOutputLength);
  if (status === 'interrupted') return `Interrupted. ${message}`;
  return lines(
    `Not run (${status}). ${status === 'denied' ? evaluation.reason : message}`,
    status !== 'denied' && evaluation.verdict === 'YELLOW' && `It needed approval: ${evaluation.reason}`,
    evaluation.suggestion && `Suggestion: ${evaluation.suggestion}`,
    status === 'rejected' && 'Do not try to get the same effect another way.',
  );
}

export function failureText({ kind, message }: GateError): string {
  if (kind === 'idempotency-mismatch') return `Not run (${kind}). An earlier tool call had this call's id.`;
  if (kind !== 'unavailable') return `Not run (${kind}). ${message}`;
  return lines(`The gate is unavailable. ${message}`, 'Check whether the command took effect before you repeat it.');
}

function resultText(
  { outcome, exitCode, stdout, stderr, truncated, hint, checkpoint, ports = [] }: RunResult,
  maxLength: number,
): string {
  return lines(
    outcome === 'exited' ? `Exit code: ${exitCode}` : ENDINGS[outcome],
    truncated && 'The gate cut the output short.',
    hint && `Hint: ${hint.message}`,
    ...(checkpoint?.destroyed ?? []).map(({ message }) => `Warning: ${message} Tell the user, who can undo it.`),
    ...ports.map(({ port, url }) => `The user can reach this session's port ${port} at ${url}`),
    stdout && `stdout:\n${shortened(stdout, maxLength)}`,
    stderr && `stderr:\n${shortened(stderr, maxLength)}`,
  );
}

function shortened(output: string, maxLength: number): string {
  const text = output.replace(/\n$/, '');
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  const gap = `[${text.length - 2 * half} characters left out]`;
  // Model APIs refuse half of a surrogate pair, and encoding replaces it.
  return Buffer.from(lines(text.slice(0, half), gap, text.slice(text.length - half))).toString();
}

function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}
