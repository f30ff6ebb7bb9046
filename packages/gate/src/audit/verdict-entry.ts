// Loads neither zod nor lmdb, so that a hook can record its verdict as the gate does.
import type { AuditEntryOf, Context, ExecuteRequest } from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';
import { destinationsOf } from '../evaluation/destinations.ts';
import type { Evaluation } from '../evaluation/port.ts';
import { redactAll, redactCommand } from '../verdicts/redaction.ts';

export interface VerdictSource {
  readonly caller: string;
  readonly via: 'evaluate' | 'execute' | 'approval' | 'hook';
  readonly request: ExecuteRequest;
  /** The configured model, if any. */
  readonly model?: string;
}

export function verdictEntry(
  { verdict, context, parts, policyVersion, usage, redactor }: Evaluation,
  { caller, via, request, model }: VerdictSource,
): AuditEntryOf<'verdict'> {
  return {
    type: 'verdict',
    id: verdict.id,
    caller,
    sessionId: redactAll(request.sessionId, redactor),
    via,
    command: redactCommand(request.command, redactor),
    intent: redactAll(request.intent, redactor),
    context: redactedContext(context, redactor),
    needs: redactAll(request.needs, redactor),
    verdict: verdict.verdict,
    code: verdict.code,
    reason: redactor.redact(verdict.reason),
    tier: verdict.tier,
    destinations: redactAll(destinationsOf({ parts }), redactor),
    reported: redactAll(verdict.reported, redactor),
    policyVersion,
    model: verdict.tier === 'static' ? undefined : (usage?.model ?? model),
    usage,
  };
}

/** The evaluator hands out the same object for as long as an agent stays where it is. */
let last: { readonly context: Context; readonly redactor: Redactor; readonly redacted: Context } | undefined;

function redactedContext(context: Context, redactor: Redactor): Context {
  if (last?.context !== context || last.redactor !== redactor)
    last = { context, redactor, redacted: redactAll(context, redactor) };
  return last.redacted;
}
