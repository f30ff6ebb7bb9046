import type { Analysis } from '@shellgate/analyzer';
import type { Effect, Finding } from '@shellgate/protocol';
import { EFFECT_TRAITS } from '@shellgate/protocol/plain';
import { CODES, type Code } from './codes.ts';
import type { DecisionInput } from './decide.ts';
import { concernsOwn } from './ownership.ts';

const LIBRARY_PATH = /^((DY)?LD_LIBRARY_PATH|CLASSPATH|PERL5LIB|RUBYLIB)$/;

/**
 * The findings with all of them allowed, if the sandbox and the checkpoint answer for each one that was not.
 * `widelyUsed` holds the indexes of the effects that add only widely used packages.
 */
export function allowedIfContained(
  findings: readonly Finding[],
  effects: readonly Effect[],
  analysis: Analysis,
  decisionInput: DecisionInput,
  widelyUsed: ReadonlySet<number>,
): Finding[] | undefined {
  function isContainable(finding: Finding): boolean {
    const { code, effect: index = -1 } = finding;
    if (CODES[code as Code].containable || (code === 'install.package' && widelyUsed.has(index))) return true;
    const effect = effects[index];
    if (effect === undefined) return false;
    if (isLikeProjectCode(finding, effect)) return !effects.some(leavesMachine);
    return concernsOwn(finding, effect, analysis, decisionInput);
  }
  const stopped = findings.filter(({ outcome }) => outcome !== 'allow');
  if (!stopped.every(isContainable)) return undefined;
  const runsUnknown = stopped.some(({ effect: index = -1 }) => {
    const effect = effects[index];
    return effect?.kind === 'unknown' && !effect.unseen;
  });
  if (runsUnknown && !mayRunUnknown(effects, decisionInput)) return undefined;
  return findings.map((finding) => ({ ...finding, outcome: 'allow' }));
}

/** What the project's own code may do in the sandbox anyway: run unread, load libraries, read what is not hidden. */
function isLikeProjectCode({ code }: Finding, effect: Effect): boolean {
  if (effect.on !== undefined) return false;
  if (effect.kind === 'unknown') return effect.unseen === true && code.startsWith('unknown.');
  if (effect.kind === 'variable') return code === 'variable.changes-what-runs' && LIBRARY_PATH.test(effect.name);
  return code === 'read.unresolved';
}

export function leavesMachine(effect: Effect): boolean {
  return effect.kind === 'network' && effect.host !== 'loopback';
}

/** A model reviews what is unknown. With none, it runs if it gets no network, credentials or ports of the host's. */
function mayRunUnknown(effects: readonly Effect[], { context, hasModel }: DecisionInput): boolean {
  // Only Linux's sandbox has a loopback of its own.
  return !hasModel && context.os === 'linux' && !effects.some(reachesOut);
}

function reachesOut(effect: Effect): boolean {
  return EFFECT_TRAITS[effect.kind].reachesOut && !(effect.kind === 'network' && effect.access === 'listen');
}
