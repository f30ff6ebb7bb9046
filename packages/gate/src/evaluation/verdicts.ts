import { randomUUID } from 'node:crypto';
import type { Opinion } from '@shellgate/judge';
import { type Ruling, strictestFirst } from '@shellgate/policy';
import type { Colour, CommandOutcome, Verdict } from '@shellgate/protocol';

const COLOURS: Readonly<Record<CommandOutcome, Colour>> = {
  allow: 'GREEN',
  contain: 'GREEN',
  escalate: 'YELLOW',
  ask: 'YELLOW',
  deny: 'RED',
};

export function staticVerdict({ outcome, main, findings, effects, unseenCode }: Ruling): Verdict {
  const isGreen = COLOURS[outcome] === 'GREEN';
  return {
    id: randomUUID(),
    verdict: COLOURS[outcome],
    code: main.code,
    reason: main.reason,
    suggestion: isGreen ? null : (main.suggestion ?? null),
    tier: 'static',
    unseenCode,
    contained: outcome === 'contain' || undefined,
    findings: isGreen ? [] : strictestFirst(findings.filter((finding) => finding.outcome !== 'allow')),
    effects: effects as Verdict['effects'],
    missing: undefined,
    reported: undefined,
  };
}

/** The model decides an escalation and may raise anything else. It never lowers an `ask`, and a failure is never GREEN. */
export function withOpinion(verdict: Verdict, outcome: CommandOutcome, opinion: Opinion, unattended: boolean): Verdict {
  const wasGreen = COLOURS[outcome] === 'GREEN';
  if (opinion.tier === 'fallback') {
    if (outcome === 'ask') return verdict;
    const reason = `${verdict.reason.replace(/\.$/, '')}; it needs a person because ${opinion.cause}.`;
    return {
      ...verdict,
      verdict: 'YELLOW',
      code: wasGreen ? 'policy.review' : verdict.code,
      contained: undefined,
      reason,
      tier: 'fallback',
    };
  }
  const { reply, tier } = opinion;
  if (outcome === 'ask' && reply.verdict !== 'RED') return verdict;
  const colour = unattended && reply.verdict === 'YELLOW' ? 'RED' : reply.verdict;
  const code = wasGreen && colour !== 'GREEN' ? 'policy.review' : verdict.code;
  const suggestion = colour === 'GREEN' ? null : (reply.suggestion ?? verdict.suggestion);
  const contained = colour === 'GREEN' ? verdict.contained : undefined;
  return { ...verdict, verdict: colour, contained, code, reason: reply.reason, suggestion, tier };
}
