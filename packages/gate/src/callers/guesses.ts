import { GateError } from '@shellgate/protocol';
import { countByMinute } from './minute.ts';

const MOST_WRONG = 120;
/** A token that an operator chose may be a word. Generated ones are over twice this long. */
const SAFE_LENGTH = 20;

/** Limits guessing at short tokens. Long ones are never refused, so a guesser cannot lock their holders out. */
export class Guesses {
  readonly #hasShortToken: boolean;
  readonly #count = countByMinute();

  constructor(configured: readonly (string | undefined)[]) {
    this.#hasShortToken = configured.some((token) => token !== undefined && token.length < SAFE_LENGTH);
  }

  /** Refuses a short token, right or wrong, once too many have been wrong. */
  async check(token: string, isRight: boolean): Promise<void> {
    if (!this.#hasShortToken || token.length >= SAFE_LENGTH) return;
    const wrong = isRight ? 0 : 1;
    const { total, retryAfterSeconds } = await this.#count('wrong', wrong);
    if (total - wrong < MOST_WRONG) return;
    const message = `Too many wrong tokens were tried. Wait, or use tokens of ${SAFE_LENGTH} characters or more`;
    throw new GateError('rate-limited', message, { retryAfterSeconds });
  }
}
