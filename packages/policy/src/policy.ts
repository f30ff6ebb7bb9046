import { BUILT_IN, type Knowledge, programFinder } from '@shellgate/analyzer';
import type { Rule, RuleSettings } from '@shellgate/protocol';
import { PROFILES, type Profile } from './profiles.ts';
import { type Pattern, patternOf } from './rules/forbidden.ts';
import { reachesPath } from './rules/match.ts';
import { toolSpec } from './rules/tools.ts';

/** Rule settings, made ready for use. */
export interface Policy {
  readonly profile: Profile;
  readonly mode: RuleSettings['mode'];
  readonly hasRules: boolean;
  readonly allowedDirectories: readonly string[] | undefined;
  readonly forbidden: readonly Pattern[];
  /** The rules that could apply to a program. */
  rulesFor(program: string): readonly Rule[];
  /** What the analyzer knows, with the operator's tools and secret paths. */
  knowledgeFor(place: { readonly workspace?: string; readonly home: string }): Knowledge;
}

export function compilePolicy(settings: Partial<RuleSettings> & { readonly resolvesAll?: boolean } = {}): Policy {
  const {
    profile = 'development',
    mode = 'profile',
    rules = [],
    programs = {},
    allowedDirectories,
    secretPaths,
  } = settings;
  const ownTool = programFinder(Object.entries(programs).map(([name, tool]) => toolSpec(name, tool)));
  // A built-in spec comes first, so that a tool's spec can never make a known program look harmless.
  const program: Knowledge['program'] = (name) => builtInProgram(name, settings.packs) ?? ownTool(name);
  const knowledge = {
    ...BUILT_IN,
    program,
    resolvesCommits: settings.resolvesAll || rules.some((rule) => rule.branch),
    resolvesReads:
      settings.resolvesAll || profile === 'production' || profile === 'paranoid' || rules.some((rule) => rule.target),
  };
  return {
    profile: PROFILES[profile],
    mode,
    hasRules: rules.length > 0 || mode !== 'profile' || allowedDirectories !== undefined,
    allowedDirectories,
    forbidden: (settings.forbiddenPatterns ?? []).map(patternOf),
    rulesFor: indexByProgram(rules),
    knowledgeFor: (place) =>
      secretPaths
        ? {
            ...knowledge,
            isSecret: (path) =>
              secretPaths.some((secret) =>
                reachesPath(secret, { path, match: path.includes('*') ? 'glob' : 'exact' }, place, 'partly'),
              ),
          }
        : knowledge,
  };
}

/** A spec of the core, or of a pack that is switched on. */
export function builtInProgram(name: string, packs: RuleSettings['packs']): ReturnType<Knowledge['program']> {
  const spec = BUILT_IN.program(name);
  return !spec?.pack || packs?.includes(spec.pack) ? spec : undefined;
}

function indexByProgram(rules: readonly Rule[]): Policy['rulesFor'] {
  const named = new Map<string, Rule[]>();
  const general: Rule[] = [];
  for (const rule of rules) {
    if (!rule.program || rule.program.some((name) => /[*?/]/.test(name))) general.push(rule);
    else
      for (const name of rule.program)
        if (!named.get(name.toLowerCase())?.push(rule)) named.set(name.toLowerCase(), [rule]);
  }
  return (program) => [...(named.get(program.slice(program.lastIndexOf('/') + 1).toLowerCase()) ?? []), ...general];
}
