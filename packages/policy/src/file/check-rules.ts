import { matchesName } from '@shellgate/analyzer/paths/glob';
import type { Context, Fault, Rule, RuleSettings } from '@shellgate/protocol';
import { assess } from '../assess.ts';
import { CODES } from '../codes.ts';
import { builtInProgram, compilePolicy, type Policy } from '../policy.ts';
import { patternOf } from '../rules/forbidden.ts';
import { concernsEffects, matchesFinding, matchesPart } from '../rules/match.ts';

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
  return analysis.parts.some((part) => {
    if (!matchesPart(rule, part)) return false;
    const matchesEffect = ruling.findings.some((finding) => {
      const effect = ruling.effects[finding.effect ?? -1];
      return effect && part.effects.includes(effect) && matchesFinding(rule, finding, effect, EXAMPLE_CONTEXT);
    });
    return matchesEffect || !concernsEffects(rule);
  });
}
