import { secretKind } from '@shellgate/analyzer';
import type { GatherSettings } from '@shellgate/client';
import type { Evaluation } from '@shellgate/gate/internal';
import { compilePolicy } from '@shellgate/policy';
import type { ProjectGate } from './gates.ts';

/** A hook knows more than the client does: its host's variables, and the secrets that the policy names. */
export function gatheringFor({ resources, variables }: ProjectGate, { context, redactor }: Evaluation): GatherSettings {
  return {
    environment: variables,
    withhold(path, text) {
      const { profile, secretPaths } = resources.settings;
      const { isSecret } = compilePolicy({ profile, secretPaths }).knowledgeFor(context);
      return secretKind(path) !== undefined || isSecret?.(path) || redactor.findInCode(text).length > 0;
    },
  };
}
