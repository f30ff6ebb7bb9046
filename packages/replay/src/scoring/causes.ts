import type { Finding, Verdict } from '@shellgate/protocol';
import type { Result } from '../replay.ts';
import { type RedactText, shortened } from './grade.ts';

/** One thing that keeps commands from being GREEN. */
export interface Cause {
  readonly code: string;
  /** The program at fault, with its option or subcommand where that is what was not understood. */
  readonly subject: string;
  /** The commands that it occurs in. */
  readonly count: number;
  /** Those among them that have no other cause. */
  readonly alone: number;
  readonly example: string;
}

type Counted = { -readonly [Field in keyof Cause]: Cause[Field] };

// Past this many, new causes are counted under their code, so that memory stays flat.
const MAX_CAUSES = 20_000;
const MAX_SUBJECT_LENGTH = 60;
const SHORT_ENOUGH = 60;

export class Causes {
  readonly #counted = new Map<string, Counted>();
  readonly #redact: RedactText;

  constructor(redact: RedactText) {
    this.#redact = redact;
  }

  /** Gives the name of each finding's cause. */
  add({ judged: { verdict, commandText } }: Result): string[] {
    if (verdict.verdict === 'GREEN') return [];
    const findings: readonly Pick<Finding, 'code' | 'program' | 'effect' | 'span'>[] = verdict.findings;
    const found: Counted[] = [];
    for (const { code, program = '', effect, span } of findings.length > 0 ? findings : [{ code: verdict.code }]) {
      const cause = this.#find(
        code,
        shortened(this.#redact(subjectOf(program, verdict.effects[effect ?? -1])), MAX_SUBJECT_LENGTH),
      );
      const example = span ? commandText.slice(...span) : commandText;
      const isClearer = cause.example.length > SHORT_ENOUGH && example.length < cause.example.length;
      if (cause.example === '' || isClearer) cause.example = shortened(this.#redact(example));
      found.push(cause);
    }
    const causes = new Set(found);
    for (const cause of causes) {
      cause.count++;
      if (causes.size === 1) cause.alone++;
    }
    return found.map(nameOf);
  }

  top(count: number): Cause[] {
    return [...this.#counted.values()].sort((a, b) => b.count - a.count || b.alone - a.alone).slice(0, count);
  }

  #find(code: string, subject: string): Counted {
    const key = nameOf({ code, subject });
    const known = this.#counted.get(key);
    if (known) return known;
    if (subject && this.#counted.size >= MAX_CAUSES) return this.#find(code, '');
    const cause = { code, subject, count: 0, alone: 0, example: '' };
    this.#counted.set(key, cause);
    return cause;
  }
}

export function nameOf({ code, subject }: Pick<Cause, 'code' | 'subject'>): string {
  return `${code} ${subject}`.trim();
}

function subjectOf(program: string, effect: Verdict['effects'][number] | undefined): string {
  if (effect?.kind === 'variable') return effect.name;
  if (effect?.kind !== 'unknown') return program;
  if (effect.what === 'program') return program || effect.text;
  if (effect.what !== 'option' && effect.what !== 'subcommand') return program;
  const [name = ''] = effect.text.split('=', 1);
  return name.startsWith(`${program} `) ? name : `${program} ${name}`.trim();
}
