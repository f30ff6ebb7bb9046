import type { Analysis, Facts, Part } from '@shellgate/analyzer';
import type { CommandOutcome, Containment, Context, Effect, Finding } from '@shellgate/protocol';
import { isUnseenCode } from '@shellgate/protocol/plain';
import { CODES, type Code } from './codes.ts';
import { allowedIfContained, leavesMachine } from './containment.ts';
import { withDestination } from './effects/destinations.ts';
import { ifItRuns } from './effects/if-it-runs.ts';
import { judgeEffect } from './effects/judge.ts';
import { unlessBundled } from './effects/key-bundles.ts';
import { withWholeLoss } from './effects/lost-files.ts';
import { addsOnlyWidelyUsed } from './effects/packages.ts';
import { type Judgement, policyContextOf, quote, remember } from './effects/policy-context.ts';
import { judgePushHook } from './effects/push-hook.ts';
import { effectNaming, judgeUnsaved } from './effects/unsaved.ts';
import type { Policy } from './policy.ts';
import { strictest } from './ranking.ts';
import { applyRules, forbiddenIn } from './rules/apply.ts';

export interface DecisionInput {
  readonly commandText: string;
  readonly context: Context;
  readonly facts: Facts;
  readonly gatePaths: readonly string[];
  readonly containment: Containment;
  /** A model is there to review escalations. */
  readonly hasModel: boolean;
  /** The name of whoever asks. */
  readonly caller?: string;
  /** Files that the command names, and that its checkpoint could not keep. */
  readonly unsaved?: readonly string[];
}

export interface Ruling {
  readonly outcome: CommandOutcome;
  /** The one that decided. */
  readonly main: Finding;
  /** In the order of the command. */
  readonly findings: readonly Finding[];
  readonly effects: readonly Effect[];
  readonly unseenCode: boolean;
}

const INERT: Finding = { outcome: 'allow', code: 'inert', reason: 'The command changes nothing.' };

/** One pure decision: every effect is judged, and the strictest finding wins. */
export function decide(analysis: Analysis, policy: Policy, decisionInput: DecisionInput): Ruling {
  const { parts } = analysis;
  const effects: Effect[] = [];
  const { containment } = decisionInput;
  const policyContext = policyContextOf(decisionInput);
  const findings = forbiddenIn(decisionInput.commandText, parts, policy);
  const usesNetwork = parts.some((part) => !part.suspected && part.effects.some(leavesMachine));
  const widelyUsed = new Set<number>();
  for (const part of parts) {
    const own: Finding[] = [];
    for (const effect of part.effects) {
      const judged = unlessBundled(
        withDestination(judgeEffect(effect, policyContext), effect),
        effect,
        parts,
        policyContext,
      );
      const judgement = part.suspected
        ? ifItRuns(judged, effect, part)
        : (usesNetwork && containment === 'contained' && judgePushHook(effect, part, analysis)) ||
          withUnseenCode(judged, effect, usesNetwork, decisionInput);
      if (
        containment === 'contained' &&
        judgement &&
        effect.kind === 'install' &&
        addsOnlyWidelyUsed(effect, policyContext)
      )
        widelyUsed.add(effects.length);
      if (judgement) own.push(findingOf(judgement, part, effects.push(effect) - 1, policy));
    }
    for (const effect of part.effects) remember(effect, part, policyContext);
    for (const finding of policy.hasRules
      ? applyRules(part, own, effects, policy, { ...decisionInput, ...policyContext })
      : own)
      findings.push(finding);
  }
  // No rule lowers this: whoever allowed the command counted on undo.
  const culprit = decisionInput.unsaved?.length ? effectNaming(decisionInput.unsaved, effects) : undefined;
  const part = culprit && parts.find((one) => one.effects.includes(culprit));
  if (part)
    findings.push(
      findingOf(judgeUnsaved(decisionInput.unsaved ?? [], policyContext), part, effects.indexOf(culprit), policy),
    );
  return rulingOn(findings, effects, analysis, policy, decisionInput, widelyUsed);
}

function rulingOn(
  findings: Finding[],
  effects: Effect[],
  analysis: Analysis,
  { profile }: Policy,
  decisionInput: DecisionInput,
  widelyUsed: ReadonlySet<number>,
): Ruling {
  const unseenCode = effects.some(isUnseenCode);
  const worst = strictest(findings) ?? INERT;
  const isContained = decisionInput.containment === 'contained';
  if (worst.outcome === 'allow')
    return { outcome: isContained && unseenCode ? 'contain' : 'allow', main: worst, findings, effects, unseenCode };

  const allowed =
    isContained &&
    profile.trustsContainment &&
    allowedIfContained(findings, effects, analysis, decisionInput, widelyUsed);
  if (allowed) {
    const reason = `${worst.reason.replace(/\.$/, '')}; it runs in the sandbox, and can be undone.`;
    return { outcome: 'contain', main: { ...worst, outcome: 'allow', reason }, findings: allowed, effects, unseenCode };
  }
  const ruled = profile.unattended ? findings.map(withNobodyToAsk) : findings;
  const main = strictest(ruled) ?? worst;
  return { outcome: main.outcome, main: withWholeLoss(main, ruled), findings: ruled, effects, unseenCode };
}

/** Unseen code is acceptable only while the sandbox keeps it from everything else. */
function withUnseenCode(
  judgement: Judgement,
  effect: Effect,
  usesNetwork: boolean,
  { containment }: DecisionInput,
): Judgement {
  if (judgement.code !== 'run.project' && judgement.code !== 'install.manifest') return judgement;
  if (containment === 'unconfined')
    return { code: 'run.unconfined', what: `${judgement.what}, and no sandbox works here` };
  return effect.kind === 'run' && usesNetwork
    ? { code: 'run.with-network', what: `${judgement.what} in a command that uses the network` }
    : judgement;
}

function findingOf({ code, what, suggestion, loss }: Judgement, part: Part, effect: number, policy: Policy): Finding {
  const program = part.subcommand ? `${part.program} ${part.subcommand}` : part.program;
  return {
    outcome: policy.profile.outcomeOf(code),
    code,
    reason: sentence(program ? quote(program) : 'The command', what),
    suggestion: suggestion ?? suggestionFor(code, part),
    program: program || undefined,
    span: part.span as [number, number],
    effect,
    loss,
  };
}

/** An effect with no target of its own is named after the program, which need not be said twice. */
function sentence(subject: string, what: string): string {
  const verb = what.endsWith(subject) && /^(would (?:publish|deploy|merge)|[^`]*(?=:)):? `[^`]*`$/.exec(what)?.[1];
  return `${subject} ${verb || what}.`;
}

function suggestionFor(code: Code, { args }: Part): string | undefined {
  return code === 'git.force-push' && args.some((word) => word.startsWith('--force-with-lease'))
    ? 'Push to a new branch.'
    : CODES[code].suggestion;
}

function withNobodyToAsk(finding: Finding): Finding {
  return finding.outcome === 'ask' ? { ...finding, outcome: 'deny' } : finding;
}
