import type { Part } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import { CODES } from '../codes.ts';
import type { Judgement } from './policy-context.ts';

/** A test sets up and tears down its own data and services. No test needs these. */
const NEVER_A_TEST =
  /^(wipe|device|gate)\.|^delete\.(outside|workspace)$|^write\.(access-control|runs-later)$|^secret\.private-key$|^git\.(discard|clean|force-push)$/;
const UNRESOLVED = /^concealed\.|^delete\.(unresolved|bulk)$/;

/**
 * The judgement of a part that may never run. What holds it is an unknown program or unseen code, which stands for
 * all that only escalates. Whatever would ask or be refused is added to that.
 */
export function ifItRuns(judgement: Judgement, effect: Effect, { skimmed }: Part): Judgement | undefined {
  const { code, what, loss } = judgement;
  const { outcome } = CODES[code];
  const stops = outcome === 'ask' || outcome === 'deny';
  if (skimmed === undefined) {
    const wrapped = code === 'gate.tamper' ? code : 'concealed.wrapper';
    return stops ? { code: wrapped, what: `is handed to something that may run it, and ${what}`, loss } : undefined;
  }
  if (skimmed === 'test') return NEVER_A_TEST.test(code) ? judgement : undefined;
  // A branch for another platform, or a line that fails, does no harm.
  if (effect.kind === 'invalid') return undefined;
  // Data is followed too loosely through a whole program to refuse it outright.
  if (effect.kind === 'flow') return { code: effect.from === 'secret' ? 'secret.show' : 'concealed.code', what };
  if (!UNRESOLVED.test(code) && !hasComputedVerb(effect)) return stops ? judgement : undefined;
  // A library's functions are read without their callers' arguments, so there little can be resolved.
  if (skimmed === 'library') return undefined;
  return effect.kind === 'delete' ? judgement : { code: 'unknown.code', what };
}

/** As in `terraform $(ACTION)` and `cursor.execute(input())`. */
function hasComputedVerb(effect: Effect): boolean {
  if (effect.kind !== 'unknown') return false;
  return effect.what === 'subcommand' ? /[$…]/.test(effect.text) : effect.text === 'computed SQL';
}
