import { baseName, isWithin, parentOf } from '@shellgate/analyzer';
import type { EffectOf } from '@shellgate/protocol';
import { judgeNearMiss } from './packages.ts';
import { type Judgement, named, type PolicyContext, placeOf, quote } from './policy-context.ts';

export function judgeRun(effect: EffectOf<'run'>, policyContext: PolicyContext): Judgement {
  const { origin, name, match, on } = effect;
  if (origin === 'variable')
    return {
      code: 'run.project',
      what: `is given the unknown variable ${quote(name)}, which may make it run other code`,
    };
  if (on !== undefined) return { code: 'run.outside', what: `runs ${quote(name)} on ${quote(on)}` };
  // Its command line can approve, so it is no ordinary script, even among the workspace's own dependencies.
  if (policyContext.gatePaths.some((own) => isWithin(effect.path, own)) && /\/shellgate\.c?js$/.test(effect.path))
    return { code: 'gate.tamper', what: "would run the gate's own program" };
  if (origin === 'library') return { code: 'run.project', what: `calls installed code (${quote(name)})` };
  const place = match === 'unknown' ? 'outside' : placeOf(effect, policyContext);
  // Anyone can leave a file in a temp folder, so there only what this command made is its own.
  if (place === 'workspace' || (place === 'temp' && (effect.fresh || match === 'computed'))) {
    return {
      code: 'run.project',
      what: origin === 'hook' ? `runs the repository's ${name}` : "runs the project's own code",
    };
  }
  return { code: 'run.outside', what: `runs code at ${named(effect.path, policyContext)}, outside the workspace` };
}

export function judgeInstall(effect: EffectOf<'install'>, policyContext: PolicyContext): Judgement {
  const { packages, path } = effect;
  if (packages.length > 0)
    return judgeNearMiss(effect) ?? { code: 'install.package', what: `would fetch ${quote(packages.join(' '))}` };
  if (effect.on !== undefined || effect.match === 'unknown' || placeOf(effect, policyContext) !== 'workspace') {
    return { code: 'install.package', what: `would install for ${named(path, policyContext)}, outside the workspace` };
  }
  const changed = [
    ...policyContext.earlier.manifests,
    ...(policyContext.facts.repository(path)?.changedManifests ?? []),
  ].find((manifest) => isWithin(manifest, path) || isWithin(path, parentOf(manifest)));
  if (changed === undefined) return { code: 'install.manifest', what: "installs the project's own dependencies" };
  return { code: 'install.changed', what: `would install uncommitted changes to ${quote(baseName(changed))}` };
}
