import type { Analysis, Facts, Part } from '@shellgate/analyzer';
import type { Context, Effect, Finding, Outcome } from '@shellgate/protocol';
import { CODES, type Code } from './codes.ts';
import { judgeEffect } from './effects/judge.ts';
import { type Judgement, quote, remember, type Scene } from './effects/scene.ts';
import { ifItRuns } from './effects/suspects.ts';
import type { Policy } from './policy.ts';
import { strictest } from './ranking.ts';
import { applyRules, forbiddenIn } from './rules/apply.ts';

export interface Situation {
  readonly commandText: string;
  readonly context: Context;
  readonly facts: Facts;
  readonly gatePaths: readonly string[];
  /** The gate would run the command itself, and has no sandbox for it. */
  readonly unconfined?: boolean;
}

export interface Ruling {
  readonly outcome: Outcome;
  /** The one that decided. */
  readonly main: Finding;
  /** In the order of the command. */
  readonly findings: readonly Finding[];
  readonly effects: readonly Effect[];
  readonly unseenCode: boolean;
}

const INERT: Finding = { outcome: 'allow', code: 'inert', reason: 'The command changes nothing.' };

/** One pure decision: every effect is judged, and the strictest finding wins. */
export function decide({ parts }: Analysis, policy: Policy, situation: Situation): Ruling {
  const effects: Effect[] = [];
  const { context, facts, gatePaths } = situation;
  const scene: Scene = { context, facts, gatePaths, earlier: { changedRepository: false, movedTo: [], manifests: [] } };
  const findings = forbiddenIn(situation.commandText, parts, policy);
  const usesNetwork = parts.some((part) => !part.suspected && part.effects.some(reachesOut));
  for (const part of parts) {
    const own: Finding[] = [];
    for (const effect of part.effects) {
      const judged = judgeEffect(effect, scene);
      const judgement = part.suspected ? ifItRuns(judged, part) : inCompany(judged, effect, usesNetwork, situation);
      if (judgement) own.push(findingOf(judgement, part, effects.push(effect) - 1, policy));
    }
    for (const effect of part.effects) remember(effect, scene);
    for (const finding of policy.hasRules ? applyRules(part, own, effects, policy, situation) : own)
      findings.push(finding);
  }
  const ruled = policy.profile.unattended ? findings.map(withNobodyToAsk) : findings;
  const main = strictest(ruled) ?? INERT;
  const unseenCode = effects.some(({ kind }) => kind === 'run' || kind === 'install' || kind === 'unknown');
  return { outcome: main.outcome, main, findings: ruled, effects, unseenCode };
}

function reachesOut(effect: Effect): boolean {
  return effect.kind === 'network' && effect.host !== 'loopback';
}

/** Unseen code is acceptable only while the sandbox keeps it from everything else. */
function inCompany(judgement: Judgement, effect: Effect, usesNetwork: boolean, { unconfined }: Situation): Judgement {
  if (judgement.code !== 'run.project' && judgement.code !== 'install.manifest') return judgement;
  if (unconfined) return { code: 'run.unconfined', what: `${judgement.what}, and no sandbox works here` };
  return effect.kind === 'run' && usesNetwork
    ? { code: 'run.with-network', what: `${judgement.what} in a command that uses the network` }
    : judgement;
}

function findingOf({ code, what, suggestion, loss }: Judgement, part: Part, effect: number, policy: Policy): Finding {
  const program = part.subcommand ? `${part.program} ${part.subcommand}` : part.program;
  return {
    outcome: policy.profile.outcomeOf(code),
    code,
    reason: `${program ? quote(program) : 'The command'} ${what}.`,
    suggestion: suggestion ?? suggestionFor(code, part),
    program: program || undefined,
    span: part.span as [number, number],
    effect,
    loss,
  };
}

function suggestionFor(code: Code, { args }: Part): string | undefined {
  return code === 'git.force-push' && args.some((word) => word.startsWith('--force-with-lease'))
    ? 'Push to a new branch.'
    : CODES[code].suggestion;
}

function withNobodyToAsk(finding: Finding): Finding {
  return finding.outcome === 'ask' ? { ...finding, outcome: 'deny' } : finding;
}
