import type { Part } from '@shellgate/analyzer';
import type { Effect, Finding, Rule } from '@shellgate/protocol';
import { CODES, type Code } from '../codes.ts';
import type { DecisionInput } from '../decide.ts';
import { pushInWords } from '../effects/destinations.ts';
import { type PolicyContext, quote } from '../effects/policy-context.ts';
import type { Policy } from '../policy.ts';
import { concernsEffects, matchesFinding, matchesPart, reachesPath } from './match.ts';
import { concernsReach, matchesCaller, matchesReach, matchesReachOf, matchesWorkspace, whatMatched } from './reach.ts';
import { coversTargets } from './targets.ts';

const NAME_IT =
  'Name the branch or target in the command, or send the step that switches to it as a command of its own.';

/** A part's findings once the operator's rules have had their say. The order of the rules never matters. */
export function applyRules(
  part: Part,
  own: readonly Finding[],
  effects: readonly Effect[],
  policy: Policy,
  decisionInput: DecisionInput & PolicyContext,
): Finding[] {
  const rules = policy
    .rulesFor(part.program)
    .filter(
      (rule) =>
        matchesPart(rule, part) &&
        matchesCaller(rule, decisionInput.caller) &&
        matchesWorkspace(rule, part, decisionInput) &&
        matchesReach(rule, part, decisionInput),
    );
  const effectOf = (finding: Finding): Effect | undefined => effects[finding.effect ?? -1];
  const applies = (rule: Rule, finding: Finding): boolean =>
    matchesFinding(rule, finding, effectOf(finding), decisionInput.context) &&
    matchesReachOf(effectOf(finding), rule, part, decisionInput);
  const lifts = (rule: Rule, finding: Finding): boolean =>
    applies(rule, finding) && mayLoosen(rule, finding, policy) && coversTargets(rule, effectOf(finding), part);
  const allowing = part.suspected && !part.skimmed ? [] : rules.filter(({ action }) => action === 'allow');
  const whole: Finding = {
    outcome: 'allow',
    code: 'inert',
    reason: '',
    program: [part.program, part.subcommand].join(' ').trim() || undefined,
    span: [...part.span],
  };

  // Git runs its pre-push hook as part of the push, with the push's network.
  const isHookOfPush = (finding: Finding): boolean => {
    const effect = effectOf(finding);
    return finding.code === 'run.with-network' && effect?.kind === 'run' && effect.origin === 'hook';
  };
  const allowsPush = (rule: Rule): boolean => own.some((other) => other.code === 'git.push' && lifts(rule, other));

  const findings = own.map((finding) => {
    const rule = allowing.find((each) => lifts(each, finding) || (isHookOfPush(finding) && allowsPush(each)));
    if (rule) return ruled(rule, finding, decisionInput);
    return policy.mode === 'deny-list' && finding.code === 'unknown.program'
      ? unlisted(finding, decisionInput)
      : finding;
  });
  for (const rule of rules) {
    if (rule.action === 'allow') continue;
    const about = concernsEffects(rule) ? own.find((finding) => applies(rule, finding)) : whole;
    if (about)
      findings.push(
        concernsReach(rule) ? stoppedAt(rule, about, part, decisionInput) : ruled(rule, about, decisionInput),
      );
  }
  if (policy.mode === 'allow-list' && !part.suspected) {
    const isListed = (finding: Finding): boolean =>
      allowing.some((rule) => !concernsEffects(rule) || applies(rule, finding));
    // Redirections, assignments and a host's file tools start no program, and are left to the profile.
    const missing = /^(file:(read|list|search|write|create|delete|move))?$/.test(part.program)
      ? undefined
      : (own.length > 0 ? own : [whole]).find((finding) => !isListed(finding));
    if (missing)
      findings.push(refusal('policy.not-listed', missing, `${subjectOf(missing)} is not on the allow-list.`));
  }
  const { allowedDirectories } = policy;
  for (const finding of allowedDirectories ? own : []) {
    const effect = effectOf(finding);
    if (
      !effect ||
      !('path' in effect) ||
      allowedDirectories?.some((folder) => reachesPath(folder, effect, decisionInput.context, 'wholly'))
    )
      continue;
    findings.push(
      refusal(
        'policy.not-listed',
        finding,
        `${subjectOf(finding)} reaches ${quote(effect.path)}, outside the allowed directories.`,
      ),
    );
  }
  return findings;
}

/** An allow-list only narrows, and a built-in ask or deny gives way only to a rule that names its code. */
function mayLoosen(rule: Rule, { outcome, code }: Finding, { mode }: Policy): boolean {
  if (outcome === 'allow' || code === 'gate.tamper') return false;
  if (rule.code?.includes(code)) return true;
  return outcome === 'escalate' && mode !== 'allow-list' && code !== 'run.unconfined';
}

function ruled(rule: Rule, finding: Finding, decisionInput: DecisionInput): Finding {
  const verb = { allow: 'is allowed by', ask: 'needs a person under', deny: 'is refused by' }[rule.action];
  const reason = `${subjectOf(finding)} ${verb} the policy${rule.reason ? `: ${rule.reason.replace(/\.$/, '')}` : ''}.`;
  const result: Finding = {
    ...finding,
    outcome: rule.action,
    code: `policy.${rule.action}`,
    reason,
    suggestion: rule.suggestion ?? undefined,
    approvers: rule.approvers,
  };
  return rule.action === 'allow' && finding.code.startsWith('unknown.') && !rule.code
    ? confinedOnly(result, decisionInput)
    : result;
}

/** The reason names the branch, target or package that made the rule match. */
function stoppedAt(rule: Rule, about: Finding, part: Part, policyContext: DecisionInput & PolicyContext): Finding {
  const reached = whatMatched(rule, part, policyContext);
  const finding = ruled(rule, about, policyContext);
  if (!reached) return finding;
  const what = pushInWords(reached.effect) ?? `would reach ${reached.words}`;
  const subject = subjectOf(about);
  const isUnresolved = reached.names.length === 0 && reached.effect.destination !== undefined;
  return {
    ...finding,
    reason: `${subject} ${what}${isUnresolved ? ', so it' : ', which'}${finding.reason.slice(subject.length)}`,
    suggestion: isUnresolved ? NAME_IT : finding.suggestion,
  };
}

function unlisted(finding: Finding, decisionInput: DecisionInput): Finding {
  return confinedOnly(
    { ...finding, outcome: 'allow', code: 'policy.allow', reason: `${subjectOf(finding)} is not on the deny-list.` },
    decisionInput,
  );
}

/** What is allowed without being understood is unseen code, which needs the sandbox. */
function confinedOnly(finding: Finding, { containment }: DecisionInput): Finding {
  return containment === 'unconfined'
    ? refusal('run.unconfined', finding, `${subjectOf(finding)} is not understood, and no sandbox works here.`)
    : finding;
}

function refusal(code: Code, finding: Finding, reason: string): Finding {
  return { ...finding, outcome: CODES[code].outcome, code, reason, suggestion: undefined };
}

function subjectOf({ program }: Finding): string {
  return program === undefined ? 'The command' : quote(program);
}

/** Patterns are tried on the text as sent and on each part as resolved, so quoting does not hide a match. */
export function forbiddenIn(commandText: string, parts: readonly Part[], { forbidden }: Policy): Finding[] {
  if (forbidden.length === 0) return [];
  const texts = [commandText, ...parts.map(({ program, args }) => [program, ...args].join(' '))];
  return forbidden
    .filter((pattern) => texts.some(pattern.test))
    .map(({ source }) => ({
      outcome: 'deny',
      code: 'policy.deny',
      reason: `The command matches the forbidden pattern ${quote(source)}.`,
    }));
}
