import { hash } from 'node:crypto';
import { Colour, type DatasetRecord, invalidInput } from '@shellgate/protocol';
import { type DatasetEntry, placeOf } from '../input/entry.ts';
import type { Result } from '../replay.ts';
import { type RedactText, type ReportRow, rowOf } from './grade.ts';

export interface Earlier {
  readonly verdict: Colour;
  readonly code: string;
}

/** The verdicts of an earlier run, by request. */
export type Baseline = ReadonlyMap<number, Earlier>;

export interface VerdictChange extends ReportRow {
  readonly before: Earlier;
}

export interface Comparison {
  readonly compared: number;
  readonly notInBaseline: number;
  readonly loosened: readonly VerdictChange[];
  readonly tightened: readonly VerdictChange[];
}

/** Reads what `--out` wrote, or the audit log. A gap would hide a change, so any bad record is refused. */
export async function readBaseline(batches: AsyncIterable<DatasetEntry[]>): Promise<Baseline> {
  const baseline = new Map<number, Earlier>();
  const shared = new Map<string, Earlier>();
  for await (const batch of batches) {
    for (const entry of batch) {
      if ('fault' in entry) throw invalidInput(placeOf(entry), entry.fault);
      const { data: verdict } = Colour.safeParse(entry.record.verdict);
      if (!verdict)
        throw invalidInput(placeOf(entry), 'has no verdict. A baseline is what --out wrote, or an audit log');
      const code = String(entry.record.code ?? '');
      const earlier = shared.get(verdict + code) ?? { verdict, code };
      shared.set(verdict + code, earlier);
      baseline.set(keyOf(entry.record), earlier);
    }
  }
  return baseline;
}

export interface Comparer {
  /** Gives the earlier verdict, or null when the baseline has none. */
  add(result: Result): Earlier | null;
  result(): Comparison;
}

export function compareWith(baseline: Baseline, redact: RedactText): Comparer {
  const counts = { compared: 0, notInBaseline: 0 };
  const changes: VerdictChange[] = [];
  return {
    add(result) {
      // What `--out` and the audit log hold is redacted. A baseline that was written by other means may not be.
      const before = baseline.get(keyOf(result.record)) ?? baseline.get(keyOf(result.given));
      counts[before ? 'compared' : 'notInBaseline']++;
      if (before && before.verdict !== result.judged.verdict.verdict)
        changes.push({ ...rowOf(result, redact), before });
      return before ?? null;
    },
    result: () => ({
      ...counts,
      loosened: changes.filter((change) => shift(change) < 0).sort((a, b) => shift(a) - shift(b)),
      tightened: changes.filter((change) => shift(change) > 0).sort((a, b) => shift(b) - shift(a)),
    }),
  };
}

export function directionOf(before: Colour, after: Colour): 'loosened' | 'tightened' | 'unchanged' {
  if (before === after) return 'unchanged';
  return Colour.options.indexOf(after) < Colour.options.indexOf(before) ? 'loosened' : 'tightened';
}

function shift({ before, verdict }: VerdictChange): number {
  return Colour.options.indexOf(verdict) - Colour.options.indexOf(before.verdict);
}

/** 52 bits of a hash: a million of them fit in little memory, and are unlikely to collide. */
function keyOf(record: DatasetRecord): number {
  const {
    command,
    intent,
    context: { os, shell, cwd, workspace, home } = {},
    files,
    env,
    git,
    entries,
    needs,
  } = record;
  const request = JSON.stringify([command, intent, os, shell, cwd, workspace, home, files, env, git, entries, needs]);
  return Number.parseInt(hash('sha1', request).slice(0, 13), 16);
}
