import { type Part, packageNamedBy } from '@shellgate/analyzer';
import type { Destination, Effect, Finding, Rule } from '@shellgate/protocol';

/** No wildcard or space gets into a rule from a log. */
const NAME = /^[\w@][\w@.:/+-]*$/;
const VERB = /^[a-z][a-z\d-]*$/;
/** Being approved often is no reason to stop asking about these. */
const SHARED_BRANCH =
  /^(main|master|trunk|default|dev|develop(ment)?|stable|staging|next|gh-pages|(release|hotfix|deploy|v?\d).*)$/i;
const PRODUCTION = /prod|prd|live|^default$/i;
const OPENS_DISCUSSION = /^(gh|glab) (pr|mr|issue) (create|comment|note|edit|ready)$/;
const CHANGES_TARGET = /^(remote\.(deploy|change|upload)|data\.change)$/;

/** The rule that would allow this finding where it lands. It is proposed only for what people keep approving. */
export function ruleForApproved({ code }: Finding, effect: Effect, part: Part): Rule | undefined {
  const allow = { action: 'allow' as const, program: [part.program] };
  const { destination } = effect;
  if (code === 'git.push') {
    const branch = destination?.kind === 'branch' ? nameOf(destination) : undefined;
    if (branch === undefined || SHARED_BRANCH.test(branch)) return undefined;
    return { ...allow, code: [code], branch: [branch.replace(/\/.*/, '/*')] };
  }
  if (code === 'install.package' && effect.kind === 'install') {
    const names = effect.packages.map((request) => packageNamedBy(effect.registry ?? 'npm', request) ?? '');
    return names.length > 0 && names.every((name) => NAME.test(name))
      ? { ...allow, code: [code], package: names }
      : undefined;
  }
  if (code === 'remote.change' && OPENS_DISCUSSION.test(`${part.program} ${part.subcommand}`))
    return { ...allow, subcommand: [part.subcommand], code: [code] };

  const target = destination && CHANGES_TARGET.test(code) ? nameOf(destination) : undefined;
  if (target === undefined) return undefined;
  // The clouds' specs have no subcommands of their own, and their first words say what happens.
  const verbs = /^(aws|gcloud|az)$/.test(part.program) ? leadingVerbs(part) : part.subcommand;
  if (verbs === '' && effect.kind !== 'data') return undefined;
  return { ...allow, ...(verbs && { subcommand: [verbs] }), code: [code], target: [target] };
}

function nameOf({ name, alias = '', address = '', profile = '', kind }: Destination): string | undefined {
  const all = [name ?? '', alias, profile, kind === 'branch' ? '' : address];
  return name && NAME.test(name) && !all.some((each) => PRODUCTION.test(each)) ? name : undefined;
}

function leadingVerbs({ args, program }: Part): string {
  const words = args.slice(0, program === 'aws' ? 2 : 3);
  const end = words.findIndex((word) => !VERB.test(word));
  return end < 0 || end > 1 ? words.slice(0, end < 0 ? undefined : end).join(' ') : '';
}
