import { matchesName, NO_FACTS } from '@shellgate/analyzer';
import type { Context, Fault, Rule, RuleSettings } from '@shellgate/protocol';
import { assess } from '../assess.ts';
import { CODES } from '../codes.ts';
import { policyContextOf } from '../effects/policy-context.ts';
import { builtInProgram, compilePolicy, type Policy } from '../policy.ts';
import { patternOf } from '../rules/forbidden.ts';
import { concernsEffects, matchesFinding, matchesPart } from '../rules/match.ts';
import { matchesReach, matchesReachOf } from '../rules/reach.ts';

const EXAMPLE_CONTEXT: Context = { os: 'linux', shell: 'bash', cwd: '/workspace', workspace: '/workspace', home: '~' };

/** The mistakes that a schema cannot see. */
export function* faultsInRules(settings: RuleSettings): Generator<Fault> {
  for (const [index, source] of (settings.forbiddenPatterns ?? []).entries()) {
    try {
      patternOf(source);
    } catch (error) {
      const hint = 'look-around, back-references and counts above 16 are not allowed, so that matching is always quick';
      yield { path: ['forbiddenPatterns', index], message: `${(error as Error).message} (${hint})` };
    }
  }
  const plain = compilePolicy({
    packs: settings.packs,
    programs: settings.programs,
    secretPaths: settings.secretPaths,
    // Has every destination resolved, and changes no finding.
    rules: [{ action: 'allow', branch: ['*'], target: ['*'] }],
  });
  for (const [index, rule] of settings.rules.entries()) {
    for (const { path, message } of faultsInRule(rule, plain)) yield { path: ['rules', index, ...path], message };
  }
}

export function toolsThatAreBuiltIn({ programs, packs }: RuleSettings): string[] {
  return Object.keys(programs).filter((name) => builtInProgram(name, packs));
}

function* faultsInRule(rule: Rule, plain: Policy): Generator<Fault> {
  for (const code of rule.code ?? []) {
    if (!Object.keys(CODES).some((known) => matchesName(code, known)))
      yield { path: ['code'], message: `${code} is not a known code` };
    if (code === 'gate.tamper' && rule.action === 'allow')
      yield { path: ['code'], message: 'gate.tamper cannot be loosened' };
  }
  const relative = rule.workspace?.find((path) => /[\\/]/.test(path) && !/^!?([\\/~]|[a-z]:)/i.test(path));
  if (relative)
    yield { path: ['workspace'], message: `"${relative}" must start at / or ~, or be only a folder's name` };
  for (const key of ['branch', 'target', 'caller'] as const) {
    const several = rule[key]?.find((name) => (key === 'target' ? /,/ : /[,\s]/).test(name));
    if (several) yield { path: [key], message: `"${several}" is not one name; write a list, such as [a, b]` };
  }
  if (rule.package?.some((name) => /^[\w@/.-]+(,\s*|\s+)[a-z@]/i.test(name)))
    yield { path: ['package'], message: 'names several packages in one entry; write a list, such as [a, b]' };
  const spaced = rule.program?.find((name) => /\s/.test(name));
  if (spaced)
    yield {
      path: ['program'],
      message: `"${spaced}" is not one program's name; put the rest in \`subcommand\` or \`argument\``,
    };
  for (const [kind, expected] of [
    ['match', true],
    ['noMatch', false],
  ] as const) {
    for (const [index, command] of (rule.examples?.[kind] ?? []).entries()) {
      if (appliesTo(command, rule, plain) === expected) continue;
      yield {
        path: ['examples', kind, index],
        message: `the rule ${expected ? 'does not apply' : 'applies'} to \`${command}\``,
      };
    }
  }
}

function appliesTo(command: string, rule: Rule, plain: Policy): boolean {
  const { analysis, ruling } = assess({ command, context: EXAMPLE_CONTEXT }, plain);
  const policyContext = policyContextOf({
    context: EXAMPLE_CONTEXT,
    facts: NO_FACTS,
    gatePaths: [],
    containment: 'delegated',
  });
  return analysis.parts.some((part) => {
    if (!matchesPart(rule, part) || !matchesReach(rule, part, policyContext)) return false;
    const matchesEffect = ruling.findings.some((finding) => {
      const effect = ruling.effects[finding.effect ?? -1];
      return (
        effect &&
        part.effects.includes(effect) &&
        matchesFinding(rule, finding, effect, EXAMPLE_CONTEXT) &&
        matchesReachOf(effect, rule, part, policyContext)
      );
    });
    return matchesEffect || !concernsEffects(rule);
  });
}
