import type { Ruling } from '@shellgate/policy';
import { type Context, changesFiles } from '@shellgate/protocol';
import type { CheckpointConfig } from '@shellgate/runner/forecast';

export type { CheckpointConfig };

/** The files that the command names and that its checkpoint could not keep. */
export async function unsavedBy(
  { outcome, effects }: Ruling,
  { workspace }: Context,
  checkpointConfig: CheckpointConfig,
): Promise<string[]> {
  const mayDestroy = effects.some((effect) => changesFiles(effect) || effect.kind === 'data');
  if (outcome === 'deny' || !mayDestroy || workspace === undefined) return [];
  const { forecastUnsaved } = await import('@shellgate/runner/forecast');
  return forecastUnsaved({ effects, workspace }, checkpointConfig);
}
