import type { Part } from '@shellgate/analyzer';
import type { Effect, Finding, Rule } from '@shellgate/protocol';
import type { Judged } from '../replay.ts';
import { ruleForApproved } from './approved.ts';

export interface Candidate {
  readonly rule: Rule;
  /** It allows what the gate understands and would ask about, so people must have kept approving that. */
  readonly needsApprovals: boolean;
}

// No wildcard, space or path gets into a rule.
const NAME = /^[a-z\d][\w.+-]*$/i;
const VERB = /^[a-z][a-z:-]*$/;
const OPTION = /^--?[a-z][\w-]*$/i;
/** After these, the next word says what happens. */
const PASSES_ON = new Set(['run', 'exec', 'x', 'dlx', 'call', 'task']);
/** Being frequent is no reason to stop asking about these. */
const SOUNDS_LOSSY =
  /\b(rm|del|delete|remove|uninstall|destroy|drop|purge|prune|wipe|erase|clean|clear|reset|kill|stop|force|push|publish|deploy|release|rollout|apply|merge|send|upload|sync)\b/i;

/**
 * The narrow rules that together would allow a command, or `undefined` when some finding has none. For what is not
 * understood they match by `effect`, not by `code`, so that what they allow still needs the sandbox.
 */
export function rulesAllowing(judged: Judged): Candidate[] | undefined {
  const [{ verdict }, parts] = [judged, judged.parts()];
  const rules = verdict.findings.map((finding) => {
    const effect = verdict.effects[finding.effect ?? -1];
    const part = effect && parts.find(({ effects }) => effects.includes(effect));
    if (!part || !NAME.test(part.program)) return undefined;
    const plain = finding.outcome === 'escalate' ? ruleFor(finding, effect, part) : undefined;
    const rule = plain ?? ruleForApproved(finding, effect, part);
    return rule && { rule, needsApprovals: !plain };
  });
  return rules.every((rule) => rule !== undefined) ? rules : undefined;
}

function ruleFor({ code }: Finding, effect: Effect, part: Part): Rule | undefined {
  const allow = { action: 'allow' as const, program: [part.program] };
  if (code === 'network.read' && effect.kind === 'network') {
    return NAME.test(effect.host) ? { ...allow, host: [effect.host], code: [code] } : undefined;
  }
  const narrowing = effect.kind === 'unknown' ? narrowingOf(effect.what, effect.text, part) : undefined;
  if (!narrowing || SOUNDS_LOSSY.test(JSON.stringify([part.program, narrowing]))) return undefined;
  return { ...allow, ...narrowing, effect: ['unknown'] };
}

function narrowingOf(
  what: string,
  text: string,
  { subcommand, args }: Part,
): Pick<Rule, 'subcommand' | 'argument'> | undefined {
  const known = subcommand ? subcommand.split(' ') : [];
  const under = (words: readonly string[]) => (words.length > 0 ? { subcommand: [words.join(' ')] } : {});
  if (what === 'option') return OPTION.test(text) ? { ...under(known), argument: [text] } : undefined;
  if (what !== 'program' && what !== 'subcommand') return undefined;

  const words = args.slice(0, known.length + (PASSES_ON.has(args[known.length] ?? '') ? 2 : 1));
  if (words.length > known.length && words.every((word) => VERB.test(word))) return under(words);
  if (what === 'subcommand') return undefined;
  const [first = ''] = args;
  if (OPTION.test(first)) return { argument: [first] };
  return PASSES_ON.has(first) ? undefined : {};
}
