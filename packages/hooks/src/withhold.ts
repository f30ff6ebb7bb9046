import { secretKind } from '@shellgate/analyzer/paths/secrets';
import type { Withhold } from '@shellgate/client';
import type { Evaluation } from '@shellgate/gate/evaluation/port';
import { compilePolicy } from '@shellgate/policy';
import { isSecretName } from '@shellgate/text';
import type { ProjectGate } from './gates.ts';

/** A hook knows of more secrets than the client does: the policy's `secretPaths`, and the variables of its host. */
export function secretsKnownTo({ resources, variables }: ProjectGate, { context, redactor }: Evaluation): Withhold {
  return (path, text) => {
    const { profile, secretPaths } = resources.settings;
    const isOwnSecret = compilePolicy({ profile, secretPaths }).knowledgeFor(context).isSecret;
    const values = Object.entries(variables).flatMap(([name, value]) => (value && isSecretName(name) ? value : []));
    return secretKind(path) !== undefined || isOwnSecret?.(path) || redactor.with(values).findInCode(text).length > 0;
  };
}
