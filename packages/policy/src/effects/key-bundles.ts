import type { Part } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import { type Judgement, named, type PolicyContext, placeOf } from './policy-context.ts';

const CERTIFICATE = /\.(crt|cer|cert|pem|ca-bundle)$/i;

/** Servers often want a key and its certificate in one file. With the workspace's own key, a person may allow that. */
export function unlessBundled(
  judgement: Judgement,
  effect: Effect,
  parts: readonly Part[],
  policyContext: PolicyContext,
): Judgement {
  if (judgement.code !== 'secret.private-key' || effect.kind !== 'read' || effect.on !== undefined) return judgement;
  if (placeOf(effect, policyContext) !== 'workspace' || /\/\.(ssh|gnupg)(\/|$)/.test(effect.path)) return judgement;
  const others = parts.flatMap((part) => part.effects).filter((other) => other !== effect);
  const writesFile = others.some((other) => other.kind === 'write' && other.change === 'content');
  const hasCertificate = others.some((other) => 'path' in other && CERTIFICATE.test(other.path));
  return writesFile && hasCertificate
    ? { code: 'secret.show', what: `would copy the private key ${named(effect.path, policyContext)} into another file` }
    : judgement;
}
