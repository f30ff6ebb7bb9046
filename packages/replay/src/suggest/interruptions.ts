import type { DatasetRecord, Rule } from '@shellgate/protocol';
import { requestIn } from '../input/fields.ts';
import type { Result } from '../replay.ts';
import { expectedOf } from '../scoring/grade.ts';
import { rulesAllowing } from './candidates.ts';

/** An escalated request, and how often it came. */
export interface Interruption {
  readonly record: DatasetRecord;
  readonly commandText: string;
  readonly programs: readonly string[];
  /** Its rules, as keys of `candidates`. Empty when no narrow rule would do. */
  readonly needs: readonly string[];
  count: number;
}

const MAX_KEPT = 100_000;

/** Collects what a rule could change, and what no rule may. */
export class Interruptions {
  /** Every YELLOW, whether or not a rule could help. */
  total = 0;
  readonly candidates = new Map<string, Rule>();
  readonly #escalated = new Map<string, Interruption>();
  readonly #objections = new Set<string>();

  get escalated(): Interruption[] {
    return [...this.#escalated.values()];
  }

  add(result: Result): void {
    const { given: record, judged } = result;
    // The audit log knows what the live gate, with its model and its facts, let through.
    const wasCleared = record.verdict === 'GREEN';
    if (judged.verdict.verdict !== 'YELLOW' || wasCleared) return;
    this.total++;
    if (judged.outcome !== 'escalate') return;

    const { command } = record;
    const request = requestIn(record);
    const isLabelledRisky = record.expect !== undefined && !expectedOf(result).includes('GREEN');
    if (isLabelledRisky || record.verdict === 'RED') this.objectTo(command);
    const key = JSON.stringify({ ...request, intent: undefined });
    const known = this.#escalated.get(key);
    if (known) known.count++;
    else if (this.#escalated.size < MAX_KEPT || this.isObjectedTo(command)) {
      const needs = new Map((rulesAllowing(judged) ?? []).map((rule) => [JSON.stringify(rule), rule]));
      for (const [name, rule] of needs) this.candidates.set(name, rule);
      this.#escalated.set(key, {
        record: { ...request },
        commandText: judged.commandText,
        programs: judged.parts.map(({ program }) => program),
        needs: [...needs.keys()],
        count: 1,
      });
    }
  }

  /** No rule that allows this command is proposed. */
  objectTo(command: unknown): void {
    this.#objections.add(JSON.stringify(command));
  }

  isObjectedTo(command: unknown): boolean {
    return this.#objections.has(JSON.stringify(command));
  }
}
