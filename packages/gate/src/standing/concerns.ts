import type { Part } from '@shellgate/analyzer';
import { EFFECT_TRAITS, type Effect, type Finding } from '@shellgate/protocol';
import type { Evaluation } from '../evaluation/port.ts';

/** A finding that was not simply allowed, with the effect that it is about, where it is about one. */
export interface Concern {
  readonly finding: Finding;
  readonly effect: Effect | undefined;
}

export function concernsOf({ verdict }: Evaluation): Concern[] {
  return verdict.findings
    .filter(({ outcome }) => outcome !== 'allow')
    .map((finding) => ({ finding, effect: verdict.effects[finding.effect ?? -1] }));
}

export function hasTarget(effect: Effect | undefined): effect is Effect {
  if (!effect || !EFFECT_TRAITS[effect.kind].hasTarget) return false;
  if (effect.kind === 'network') return effect.host !== '*';
  return !('match' in effect) || effect.match !== 'unknown';
}

/** The files that a finding would lose, where they are known. */
export function filesLost({ loss }: Pick<Finding, 'loss'>): string[] {
  return loss ? [...loss.modified, ...loss.untracked] : [];
}

/** The parts of the command that a finding points at. */
export function partsAt({ span }: Finding, parts: readonly Part[]): readonly Part[] {
  return span ? parts.filter(({ span: [start, end] }) => start < span[1] && span[0] < end) : parts;
}
