import { verdictEntry } from '@shellgate/gate/audit/verdict-entry';
import { createEvaluator } from '@shellgate/gate/evaluation/evaluator';
import type { Evaluation } from '@shellgate/gate/evaluation/port';
import { redactedVerdict } from '@shellgate/gate/verdicts/redaction';
import type { Judge } from '@shellgate/judge';
import type { AuditEntryOf, EvaluateRequest, Verdict } from '@shellgate/protocol';
import { openAuditLog } from '@shellgate/store/audit/log';
import type { Hearing } from './decide.ts';
import { requestOf } from './project.ts';
import { strictestReading } from './readings.ts';

export interface Judged {
  readonly request: EvaluateRequest;
  /** It may hold secrets, unlike `verdict` and `entry`. */
  readonly evaluation: Evaluation;
  readonly verdict: Verdict;
  readonly entry: AuditEntryOf<'verdict'>;
}

/** Reaches a verdict with the gate's own evaluator, and with the server where one is configured, and records it. */
export async function judge({ host, call, project, settings, loadServices }: Hearing): Promise<Judged> {
  const { url } = settings.hooks;
  let model: string | undefined;
  const review: Judge['review'] = async (subject) => {
    const answer = await (await loadServices()).askModel(settings, subject);
    model = answer.model;
    return answer.opinion;
  };
  const evaluator = createEvaluator({ settings, judge: settings.llm.provider && { review } });
  const [request, own] = await strictestReading(evaluator, call, requestOf(call, project), {
    staticOnly: url !== undefined,
  });
  const evaluation = url ? together(own, await (await loadServices()).serverVerdict(settings, url, request)) : own;

  const entry = verdictEntry(evaluation, { caller: `hook:${host.name}`, via: 'hook', request, model });
  const audit = openAuditLog(settings.home, settings.audit);
  audit.append(entry);
  audit.close();
  return { request, evaluation, entry, verdict: redactedVerdict(evaluation) };
}

/** A server may not see this machine's scripts, links and edits, so it can lift an `ask` only by a person's grant. */
function together(own: Evaluation, theirs: Verdict): Evaluation {
  const isCleared = theirs.verdict === 'GREEN' && theirs.code !== 'grant.allowed';
  if (own.outcome === 'deny' || (own.outcome === 'ask' && isCleared)) return own;
  const isUnexamined =
    own.outcome === 'escalate' && isCleared && theirs.tier === 'static' && !theirs.code.startsWith('policy.');
  if (isUnexamined) return own;
  return { ...own, verdict: { ...theirs, unseenCode: theirs.unseenCode || own.verdict.unseenCode } };
}
