import type { Analysis, Part } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import type { Judgement } from './policy-context.ts';

/** Husky's are not among them: it puts the project's own tools first on their PATH. */
const PROTECTED_HOOK = /\/(\.git\/hooks|\.githooks)\/[\w-]+$/;

/**
 * A push's hook runs in the push's sandbox, with its login. No agent can change the hook itself, but it can change the
 * tests and scripts that a hook starts.
 */
export function judgePushHook(effect: Effect, part: Part, { parts, scripts }: Analysis): Judgement | undefined {
  if (effect.kind !== 'run' || effect.origin !== 'hook' || !part.effects.some(({ kind }) => kind === 'remote'))
    return undefined;
  const isSelfContained =
    scripts.some(({ path }) => path.endsWith('/pre-push')) &&
    scripts.every(({ path }) => PROTECTED_HOOK.test(path)) &&
    !parts.some(({ skimmed, effects }) => skimmed !== undefined && effects.some(startsOtherCode));
  return isSelfContained
    ? undefined
    : { code: 'git.push-hook', what: `runs the repository's ${effect.name}, whose code could read the push's login` };
}

function startsOtherCode(effect: Effect): boolean {
  if (effect.kind === 'unknown') return effect.what === 'program' || effect.what === 'code';
  if (effect.kind === 'run') return effect.origin !== 'variable';
  return effect.kind === 'install' || effect.kind === 'variable' || effect.kind === 'concealed';
}
