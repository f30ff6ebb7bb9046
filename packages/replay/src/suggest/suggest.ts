import type { Rule } from '@shellgate/protocol';
import { REDACTED } from '@shellgate/text';
import { type Evaluate, judgeRecord } from '../replay.ts';
import { type RedactText, shortened } from '../scoring/grade.ts';
import type { Interruption, Interruptions } from './interruptions.ts';

export interface Suggestion {
  readonly rule: Rule;
  /** Interruptions that it removes, beyond those of the rules before it. */
  readonly removes: number;
  readonly commands: readonly { readonly command: string; readonly count: number }[];
}

export interface SuggestOptions {
  readonly top: number;
  readonly redact: RedactText;
  /** An evaluator whose policy also has these rules. */
  readonly withRules: (rules: readonly Rule[]) => Evaluate;
}

/** Takes the most promising rule again and again. What each changes is found by judging the commands under it. */
export async function suggestRules(interruptions: Interruptions, options: SuggestOptions): Promise<Suggestion[]> {
  const { top, redact, withRules } = options;
  const suggestions: Suggestion[] = [];
  const taken = new Set<string>();
  const untried = new Map(interruptions.candidates().filter(([name]) => !redact(name).includes(REDACTED)));
  let remaining = interruptions.kept;

  while (suggestions.length < top) {
    const name = mostPromising(remaining, taken, untried);
    const rule = untried.get(name);
    if (!rule) break;
    untried.delete(name);
    const cleared = await clearedBy(withRules([...suggestions.map((earlier) => earlier.rule), rule]), rule, remaining);
    if (cleared.length === 0 || cleared.some((each) => interruptions.isObjectedTo(each))) continue;
    taken.add(name);
    suggestions.push(suggestionOf(rule, cleared, redact));
    const gone = new Set(cleared);
    remaining = remaining.filter((interruption) => !gone.has(interruption));
  }
  return suggestions;
}

/** The rule that is the last one missing for the most interruptions. */
function mostPromising(remaining: readonly Interruption[], taken: Set<string>, untried: Map<string, Rule>): string {
  const gains = new Map<string, number>();
  for (const { needs, count } of remaining) {
    const [name, another] = needs.filter((need) => !taken.has(need));
    if (name && !another && untried.has(name)) gains.set(name, (gains.get(name) ?? 0) + count);
  }
  return [...gains].reduce((best, next) => (next[1] > best[1] ? next : best), ['', 0])[0];
}

async function clearedBy(evaluate: Evaluate, rule: Rule, remaining: readonly Interruption[]): Promise<Interruption[]> {
  const cleared: Interruption[] = [];
  for (const interruption of remaining) {
    if (!rule.program?.some((program) => interruption.programs.includes(program))) continue;
    const { verdict } = await judgeRecord(interruption.record, evaluate);
    if (verdict.verdict === 'GREEN') cleared.push(interruption);
  }
  return cleared;
}

function suggestionOf(rule: Rule, cleared: readonly Interruption[], redact: RedactText): Suggestion {
  const counts = new Map<string, number>();
  for (const { commandText, count } of cleared) counts.set(commandText, (counts.get(commandText) ?? 0) + count);
  return {
    rule,
    removes: cleared.reduce((sum, { count }) => sum + count, 0),
    commands: [...counts]
      .sort(([, a], [, b]) => b - a)
      .map(([text, count]) => ({ command: shortened(redact(text)), count })),
  };
}
