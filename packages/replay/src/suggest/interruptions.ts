import type { DatasetRecord, Rule } from '@shellgate/protocol';
import { requestIn } from '../input/fields.ts';
import type { LoggedDecision } from '../input/logs.ts';
import type { Result } from '../replay.ts';
import { expectedOf } from '../scoring/grade.ts';
import { type Candidate, rulesAllowing } from './candidates.ts';

/** A request that was stopped, and how often it came. */
export interface Interruption {
  readonly record: DatasetRecord;
  readonly commandText: string;
  readonly programs: readonly string[];
  /** Its rules, as keys of the candidates. Empty when no narrow rule would do. */
  readonly needs: readonly string[];
  /** Its records in the audit log. A hook's host asks its user itself, and does not say what they answered. */
  readonly asked: { readonly id: unknown; readonly inHost: boolean }[];
  count: number;
}

const MAX_KEPT = 100_000;
const FEWEST_APPROVALS = 2;

/** Collects what a rule could change, and what no rule may. */
export class Interruptions {
  /** Every YELLOW, whether or not a rule could help. */
  total = 0;
  readonly #candidates = new Map<string, Candidate>();
  readonly #kept = new Map<string, Interruption>();
  readonly #decisions = new Map<unknown, boolean>();
  readonly #objections = new Set<string>();

  get kept(): Interruption[] {
    return [...this.#kept.values()];
  }

  add(result: Result): void {
    const { given: record, judged } = result;
    // The audit log knows what the live gate, with its model and its facts, let through.
    if (judged.verdict.verdict !== 'YELLOW' || record.verdict === 'GREEN') return;
    this.total++;

    const { command, destinations, caller } = record;
    const request = { ...requestIn(record), destinations, caller };
    const isRisky = record.verdict === 'RED' || (record.expect !== undefined && !expectedOf(result).includes('GREEN'));
    if (isRisky) this.#objections.add(JSON.stringify(command));
    const key = JSON.stringify({ ...request, intent: undefined });
    if (!this.#kept.has(key) && (this.#kept.size < MAX_KEPT || isRisky)) {
      const needs = new Map((rulesAllowing(judged) ?? []).map((each) => [JSON.stringify(each.rule), each]));
      for (const [name, candidate] of needs) this.#candidates.set(name, candidate);
      this.#kept.set(key, {
        record: request,
        commandText: judged.commandText,
        programs: judged.parts().map(({ program }) => program),
        needs: [...needs.keys()],
        asked: [],
        count: 0,
      });
    }
    const interruption = this.#kept.get(key);
    if (!interruption) return;
    interruption.count++;
    if (record.verdict !== undefined) interruption.asked.push({ id: record.id, inHost: record.via === 'hook' });
  }

  addDecision({ id, command, approved }: LoggedDecision): void {
    this.#decisions.set(id, approved);
    if (!approved) this.#objections.add(JSON.stringify(command));
  }

  /** The rules that are worth trying, by their keys. */
  candidates(): [string, Rule][] {
    const approvals = new Map<string, number>();
    for (const { needs, asked } of this.#kept.values()) {
      const approved = asked.filter(({ id, inHost }) => this.#decisions.get(id) ?? inHost).length;
      for (const name of needs) approvals.set(name, (approvals.get(name) ?? 0) + approved);
    }
    return [...this.#candidates]
      .filter(([name, { needsApprovals }]) => !needsApprovals || (approvals.get(name) ?? 0) >= FEWEST_APPROVALS)
      .map(([name, { rule }]) => [name, rule]);
  }

  /** No rule that allows it is proposed. The same words mean something else on another branch or cluster. */
  isObjectedTo({ record: { command, destinations }, asked }: Interruption): boolean {
    if (destinations) return asked.some(({ id }) => this.#decisions.get(id) === false);
    return this.#objections.has(JSON.stringify(command));
  }
}
