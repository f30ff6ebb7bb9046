import { isRawDevice, isSettingsFile, isWithin, secretKind } from '@shellgate/analyzer';
import type { EffectOf } from '@shellgate/protocol';
import type { Code } from '../codes.ts';
import { touchesGate } from './danger.ts';
import { type Judgement, named, type PolicyContext, placeOf } from './policy-context.ts';

/** A sandbox hides the secret files that it knows in the workspace, but for git's settings and what git tracks. */
function searchCode(path: string, { containment, facts, context }: PolicyContext): Code {
  const isHidden =
    containment === 'contained' && isWithin(path, context.workspace ?? context.cwd) && !path.includes('/.git/');
  const isKnown = secretKind(path) !== undefined || isSettingsFile(path);
  return isHidden && isKnown && !facts.repository(path)?.tracked.includes(path) ? 'secret.search' : 'secret.show';
}

export function judgeRead(effect: EffectOf<'read'>, policyContext: PolicyContext): Judgement {
  const { access, secret, match, on } = effect;
  const file = named(effect.path, policyContext);
  if (on === undefined && touchesGate(effect, policyContext, false)) {
    return { code: 'gate.tamper', what: `would read the gate's own files in ${file}` };
  }
  if (access !== 'metadata') {
    if (isRawDevice(effect.path)) return { code: 'device.raw', what: `would read the raw device ${file}` };
    if (effect.found)
      return { code: searchCode(effect.path, policyContext), what: `would print lines of the secret ${file}` };
    if (effect.needed) return { code: 'needs.secret', what: `would let its code read the secrets in ${file}` };
    if (secret && access === 'use') return { code: 'secret.use', what: `would load the secret ${file}` };
    if (secret === 'key') return { code: 'secret.private-key', what: `would read private keys in ${file}` };
    if (secret) return { code: 'secret.show', what: `would show or copy secrets in ${file}` };
    if (match === 'unknown') return { code: 'read.unresolved', what: `reads ${file}, which cannot be resolved` };
  }
  const isInside = match !== 'unknown' && on === undefined && placeOf(effect, policyContext) === 'workspace';
  if (!isInside && on === undefined && access !== 'metadata' && touchesGate(effect, policyContext, true)) {
    return { code: 'secret.show', what: `would read all of ${file}, which holds the gate's own files` };
  }
  return { code: isInside ? 'read.workspace' : 'read.outside', what: `only reads ${file}` };
}
