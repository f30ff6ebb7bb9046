// Taking in tens of thousands of findings at once would itself stall the main thread, so long lists travel in slices.
// They are plain data, and JSON is quicker than V8's own cloning.
import type { StaticResult } from '../evaluation/static-tier.ts';
import { mapInTurns } from '../support/in-turns.ts';

const SLICE_LENGTH = 500;

export interface PackedResult {
  /** With its long lists emptied. */
  readonly rest: StaticResult;
  readonly parts: readonly string[];
  readonly findings: readonly string[];
  readonly effects: readonly string[];
}

export function pack({ analysis, ruling, ...rest }: StaticResult): PackedResult {
  return {
    rest: { ...rest, analysis: { ...analysis, parts: [] }, ruling: { ...ruling, findings: [], effects: [] } },
    parts: sliced(analysis.parts),
    findings: sliced(ruling.findings),
    effects: sliced(ruling.effects),
  };
}

export async function unpack({ rest, parts, findings, effects }: PackedResult): Promise<StaticResult> {
  return {
    ...rest,
    analysis: { ...rest.analysis, parts: await joined(parts) },
    ruling: { ...rest.ruling, findings: await joined(findings), effects: await joined(effects) },
  };
}

function sliced(list: readonly unknown[]): string[] {
  return Array.from({ length: Math.ceil(list.length / SLICE_LENGTH) }, (_, index) =>
    JSON.stringify(list.slice(index * SLICE_LENGTH, (index + 1) * SLICE_LENGTH)),
  );
}

async function joined<Item>(slices: readonly string[]): Promise<Item[]> {
  return (await mapInTurns(slices, async (slice): Promise<Item[]> => JSON.parse(slice))).flat();
}
