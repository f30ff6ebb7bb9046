import { randomUUID } from 'node:crypto';
import type { Opinion } from '@shellgate/judge';
import { type Ruling, strictestFirst } from '@shellgate/policy';
import type { Colour, Outcome, Verdict } from '@shellgate/protocol';

const COLOURS: Readonly<Record<Outcome, Colour>> = { allow: 'GREEN', escalate: 'YELLOW', ask: 'YELLOW', deny: 'RED' };

export function staticVerdict({ outcome, main, findings, effects, unseenCode }: Ruling): Verdict {
  return {
    id: randomUUID(),
    verdict: COLOURS[outcome],
    code: main.code,
    reason: main.reason,
    suggestion: outcome === 'allow' ? null : (main.suggestion ?? null),
    tier: 'static',
    unseenCode,
    findings: outcome === 'allow' ? [] : strictestFirst(findings.filter((finding) => finding.outcome !== 'allow')),
    effects: effects as Verdict['effects'],
  };
}

/** The model decides an escalation and may raise anything else. It never lowers an `ask`, and a failure is never GREEN. */
export function withOpinion(verdict: Verdict, outcome: Outcome, opinion: Opinion, unattended: boolean): Verdict {
  if (opinion.tier === 'fallback') {
    if (outcome === 'ask') return verdict;
    const reason = `${verdict.reason.replace(/\.$/, '')}; it needs a person because ${opinion.cause}.`;
    return {
      ...verdict,
      verdict: 'YELLOW',
      code: outcome === 'allow' ? 'policy.review' : verdict.code,
      reason,
      tier: 'fallback',
    };
  }
  const { reply, tier } = opinion;
  if (outcome === 'ask' && reply.verdict !== 'RED') return verdict;
  const colour = unattended && reply.verdict === 'YELLOW' ? 'RED' : reply.verdict;
  const code = outcome === 'allow' && colour !== 'GREEN' ? 'policy.review' : verdict.code;
  const suggestion = colour === 'GREEN' ? null : (reply.suggestion ?? verdict.suggestion);
  return { ...verdict, verdict: colour, code, reason: reply.reason, suggestion, tier };
}
