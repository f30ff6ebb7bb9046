/** Where a secret lies in a text. `clue` is where the text that gave it away begins, such as `PASSWORD=`. */
export interface SecretSpan {
  clue: number;
  start: number;
  end: number;
  /** Whether it is sure not to be a command that poses as a secret. A shape is, unless it takes in shell syntax. */
  certain?: boolean;
}

/** Sorts the spans and joins those that touch. */
export function merge(spans: SecretSpan[]): SecretSpan[] {
  if (spans.length < 2) return spans;
  const merged: SecretSpan[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) {
      last.clue = Math.min(last.clue, span.clue);
      last.end = Math.max(last.end, span.end);
    } else {
      merged.push(span);
    }
  }
  return merged;
}

/** As `matchAll`, which copies its pattern first. For a long pattern, that takes longer than most searches. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
