import { StringDecoder } from 'node:string_decoder';
import type { Redactor } from '@shellgate/text';

/** Read before the tail that is kept, so that a secret which reaches into it is still seen whole. */
const LEAD_IN_BYTES = 32 * 1024;

/** One stream's output in bounded memory: its start, redacted as it comes, and its latest bytes. */
export class Capture {
  /** All that was written, before any cut. */
  bytes = 0;
  readonly #limit: number;
  readonly #redactor: Redactor;
  readonly #onText: ((text: string) => void) | undefined;
  readonly #decoder = new StringDecoder();
  readonly #redacting: ReturnType<Redactor['stream']>;
  #head = '';
  #latest = Buffer.alloc(0);
  #filled = 0;
  #tail: string | undefined;

  constructor(limit: number, redactor: Redactor, onText?: (text: string) => void) {
    this.#limit = limit;
    this.#redactor = redactor;
    this.#onText = onText;
    this.#redacting = redactor.stream();
  }

  write(bytes: Buffer): void {
    if (this.#tail !== undefined) return;
    const room = this.#headRoom();
    this.bytes += bytes.length;
    if (room > 0) this.#extendHead(this.#redacting.write(this.#decoder.write(bytes.subarray(0, room))));
    if (room < bytes.length) this.#keepLatest(bytes.subarray(Math.max(room, 0)));
  }

  /** What background processes write after this is dropped. */
  end(): void {
    const latest = this.#latest.subarray(0, this.#filled);
    if (this.#skippedBytes() === 0) {
      this.#extendHead(this.#redacting.write(this.#decoder.end(latest)) + this.#redacting.end());
      this.#tail = '';
      return;
    }
    const [decoder, redacting] = [new StringDecoder(), this.#redactor.stream()];
    // The lead-in may start inside a secret, and so is never shown.
    redacting.write(decoder.write(latest.subarray(0, LEAD_IN_BYTES)));
    this.#tail = lastBytes(redacting.write(decoder.end(latest.subarray(LEAD_IN_BYTES))) + redacting.end(), this.#limit);
    this.#onText?.(cutMark(this.bytes - this.#limit - Buffer.byteLength(this.#tail)) + this.#tail);
  }

  /** The size of the uncut text. */
  get size(): number {
    return this.#skippedBytes() > 0 ? this.bytes : Buffer.byteLength(this.#head);
  }

  /** At most `budget` bytes: everything, or else the head and the tail. */
  text(budget: number): string {
    if (this.size <= budget) return this.#head;
    const half = (budget - cutMark(this.size).length) >> 1;
    const [head, tail] = [firstBytes(this.#head, half), lastBytes(this.#tail || this.#head, half)];
    return head + cutMark(this.size - Buffer.byteLength(head + tail)) + tail;
  }

  #headRoom(): number {
    return this.#limit - this.bytes;
  }

  #skippedBytes(): number {
    return Math.max(0, -this.#headRoom() - this.#filled);
  }

  #extendHead(text: string): void {
    this.#head += text;
    if (text) this.#onText?.(text);
  }

  #keepLatest(bytes: Buffer): void {
    const kept = this.#limit + LEAD_IN_BYTES;
    if (this.#latest.length === 0) this.#latest = Buffer.allocUnsafe(2 * kept);
    for (let from = 0; from < bytes.length; ) {
      if (this.#filled === this.#latest.length) this.#filled = this.#latest.copy(this.#latest, 0, kept);
      const copied = bytes.copy(this.#latest, this.#filled, from);
      this.#filled += copied;
      from += copied;
    }
  }
}

function cutMark(bytes: number): string {
  return `\n[... ${bytes} bytes left out ...]\n`;
}

function firstBytes(text: string, count: number): string {
  return new StringDecoder().write(Buffer.from(text).subarray(0, count));
}

function lastBytes(text: string, count: number): string {
  const cut = Buffer.from(text).subarray(-count).toString();
  return cut.replace(/^\uFFFD{1,3}/, '');
}
