// Loads neither zod nor lmdb, so that a hook can record its verdict as the gate does.
import type { AuditEntryOf, Context, EvaluateRequest } from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';
import type { Evaluation } from '../evaluation/port.ts';
import { type Redact, redactAll, redactCommand } from '../verdicts/redaction.ts';
import { awareOf } from '../verdicts/request-secrets.ts';

export interface VerdictSource {
  readonly caller: string;
  readonly via: 'evaluate' | 'execute' | 'approval' | 'hook';
  readonly request: EvaluateRequest;
  /** The configured model, if any. */
  readonly model?: string;
}

export function verdictEntry(
  { verdict, context, policyVersion, usage }: Pick<Evaluation, 'verdict' | 'context' | 'policyVersion' | 'usage'>,
  { caller, via, request, model }: VerdictSource,
  redactor: Redactor,
  aware: Redact = awareOf(request, redactor),
): AuditEntryOf<'verdict'> {
  const isClean = aware === redactor && typeof request.command === 'string';
  return {
    type: 'verdict',
    id: verdict.id,
    caller,
    sessionId: redactAll(request.sessionId, redactor),
    via,
    command: isClean ? request.command : redactCommand(request.command, redactor),
    intent: redactAll(request.intent, aware),
    context: holdsSecret(context, redactor) ? redactAll(context, redactor) : context,
    verdict: verdict.verdict,
    code: verdict.code,
    reason: aware.redact(verdict.reason),
    tier: verdict.tier,
    policyVersion,
    model: verdict.tier === 'static' ? undefined : (usage?.model ?? model),
    usage,
  };
}

/** One look at all of its free text, which is quicker than one for each field. */
function holdsSecret({ cwd, workspace, home, version, distribution }: Context, redactor: Redactor): boolean {
  const text = `${cwd}\n${workspace === cwd ? '' : workspace}\n${home}\n${version}\n${distribution}`;
  return redactor.redact(text) !== text;
}
