import type { Approval, Colour, ExecutionStatus, Settings } from '@shellgate/protocol';
import type { Runner } from '@shellgate/runner';
import type { Resources } from '../resources.ts';
import type { AssessedRequest } from '../verdicts/assess.ts';
import { redactAll, redactCommand, redactMarked, redactVariables } from '../verdicts/redaction.ts';
import { type Binding, bindingOf, jobOf } from './binding.ts';
import type { ExecutionRecord, OpenRecord } from './record.ts';

export interface Submission {
  readonly assessment: AssessedRequest;
  readonly caller: string;
  readonly holder: string;
  /** Absent when the caller runs the command itself. */
  readonly runner?: Runner;
}

const FIRST_STATUS: Readonly<Record<Colour, ExecutionStatus>> = { GREEN: 'running', YELLOW: 'pending', RED: 'denied' };

export function newRecord(resources: Resources, { assessment, caller, holder, runner }: Submission): ExecutionRecord {
  const { settings } = resources;
  const { verdict, sessionKey } = assessment;
  const binding = bindingOf(assessment);
  const status = verdict.verdict === 'GREEN' && !runner ? 'approved' : FIRST_STATUS[verdict.verdict];
  const deadline = Date.now() + settings.approvals.expirySeconds * 1000;
  const approval: Approval = {
    id: verdict.id,
    status,
    message: status === 'denied' ? [verdict.reason, verdict.suggestion].filter(Boolean).join(' Try: ') : undefined,
    createdAt: new Date().toISOString(),
    expiresAt: status === 'pending' ? new Date(deadline).toISOString() : undefined,
    caller,
    mayGrantAlways: (status === 'pending' && binding.task !== undefined) || undefined,
    url: cardUrl(settings, verdict.id),
    ...shown(assessment),
    ...redactAll(howItRuns(binding, runner), assessment.evaluation.redactor),
  };
  if (status !== 'pending' && status !== 'running') return { stage: 'ended', approval, sessionKey };
  return { stage: status, approval, sessionKey, holder, deadline, binding };
}

function shown({ request, evaluation, verdict }: AssessedRequest) {
  const { command, intent, sessionId, stdin, env, needs } = request;
  const { context, scripts, redactor } = evaluation;
  const { commandText, findings } = redactMarked(evaluation.commandText, verdict.findings, redactor);
  return {
    ...redactAll({ sessionId, intent, needs, context }, redactor),
    stdin: stdin && redactor.redactCode(stdin),
    scripts: scripts.map((script) => ({
      ...script,
      path: redactor.redact(script.path),
      content: redactor.redactCode(script.content),
    })),
    command: redactCommand(command, redactor),
    commandText,
    env: env && Object.keys(env).length > 0 ? redactVariables(env, redactor) : undefined,
    evaluation: { ...verdict, findings },
  };
}

function howItRuns(binding: Binding, runner: Runner | undefined): Pick<Approval, 'runs' | 'undo'> {
  if (!runner) return { runs: 'by-caller', undo: { possible: false, notCovered: ['Whatever the caller runs itself'] } };
  const { confined, undo } = runner.preview(jobOf(binding));
  return { runs: confined ? 'confined' : 'unconfined', undo };
}

/** Tells the approver which files undo will not bring back. That takes a look at the disk. */
export async function withUnsaved(
  record: OpenRecord,
  { checkpoints }: Runner,
  { evaluation }: AssessedRequest,
): Promise<OpenRecord> {
  const { approval, binding } = record;
  const notes = approval.undo.possible ? await checkpoints.forecast(binding.job, approval.runs !== 'confined') : [];
  const notCovered = [...redactAll(notes, evaluation.redactor), ...approval.undo.notCovered];
  return { ...record, approval: { ...approval, undo: { ...approval.undo, notCovered } } };
}

function cardUrl({ server: { publicUrl } }: Settings, id: string): string | undefined {
  return publicUrl && `${publicUrl.replace(/\/+$/, '')}/ui/approvals/${id}`;
}
