import type { Finding } from '@shellgate/protocol';
import { STRICTNESS } from '@shellgate/protocol/plain';
import { onlyReads } from './profiles.ts';

/** Among findings with the same outcome, these say the most, or the least, about what is wrong. */
const TELLING = /^(gate\.tamper|flow\..*)$/;
const INCIDENTAL = /^(syntax\.invalid|platform\.mismatch|privilege\.raise)$/;

/** The first of the strictest. A mistake in the text never hides a danger in it, nor a read a change. */
export function strictest(findings: readonly Finding[]): Finding | undefined {
  let found: Finding | undefined;
  let highest = -1;
  for (const finding of findings) {
    const rank = rankOf(finding);
    if (rank <= highest) continue;
    found = finding;
    highest = rank;
  }
  return found;
}

export function strictestFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((first, second) => rankOf(second) - rankOf(first));
}

function rankOf({ outcome, code }: Finding): number {
  if (outcome === 'allow') return onlyReads(code) ? 0 : 1;
  const tieBreak = TELLING.test(code) ? 2 : INCIDENTAL.test(code) ? 0 : 1;
  return 3 * STRICTNESS[outcome] + tieBreak;
}
