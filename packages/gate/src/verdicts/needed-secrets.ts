import { secretsHeld } from '@shellgate/analyzer';
import type { Policy } from '@shellgate/policy';
import type { Context, Effect } from '@shellgate/protocol';
import { secretFilesBelow, settingsText } from '../facts/secret-files.ts';

const MOST_FOLDERS = 5000;

/** The workspace's files that `secretPaths` names. */
export function secretsByPolicy(policy: Policy, context: Context): string[] {
  const { isSecret } = policy.knowledgeFor(context);
  return isSecret && context.workspace
    ? secretFilesBelow(context.workspace, MOST_FOLDERS, isSecret).filter(isSecret)
    : [];
}

/** The values in the files that `needs.secrets` names, wherever they lie and whatever they are called. */
export function secretsNeeded(effects: readonly Effect[]): string[] {
  const paths = effects.flatMap((effect) => (effect.kind === 'read' && effect.needed ? effect.path : []));
  return paths.flatMap((path) => secretsHeld(path, settingsText(path) ?? '', true).map(({ value }) => value));
}
