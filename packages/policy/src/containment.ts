import type { Analysis } from '@shellgate/analyzer';
import type { Effect, Finding } from '@shellgate/protocol';
import { EFFECT_TRAITS } from '@shellgate/protocol/traits';
import { CODES, type Code } from './codes.ts';
import type { Situation } from './decide.ts';
import { concernsOwn } from './ownership.ts';

/**
 * The findings with all of them allowed, if the sandbox and the checkpoint answer for each one that was not.
 * `widelyUsed` holds the indexes of the effects that add only widely used packages.
 */
export function allowedIfContained(
  findings: readonly Finding[],
  effects: readonly Effect[],
  analysis: Analysis,
  situation: Situation,
  widelyUsed: ReadonlySet<number>,
): Finding[] | undefined {
  function isContainable(finding: Finding): boolean {
    const { code, effect: index = -1 } = finding;
    if (CODES[code as Code].containable || (code === 'install.package' && widelyUsed.has(index))) return true;
    return effects[index] !== undefined && concernsOwn(finding, effects[index], analysis, situation);
  }
  const stopped = findings.filter(({ outcome }) => outcome !== 'allow');
  if (!stopped.every(isContainable)) return undefined;
  const runsUnknown = stopped.some(({ effect = -1 }) => effects[effect]?.kind === 'unknown');
  if (runsUnknown && !mayRunUnknown(effects, situation)) return undefined;
  return findings.map((finding) => ({ ...finding, outcome: 'allow' }));
}

/** A model reviews what is unknown. With none, it runs if it gets no network, credentials or ports of the host's. */
function mayRunUnknown(effects: readonly Effect[], { context, hasModel }: Situation): boolean {
  // Only Linux's sandbox has a loopback of its own.
  return !hasModel && context.os === 'linux' && !effects.some(reachesOut);
}

function reachesOut(effect: Effect): boolean {
  return EFFECT_TRAITS[effect.kind].reachesOut && !(effect.kind === 'network' && effect.access === 'listen');
}
