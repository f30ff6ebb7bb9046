// Reading one file of the log. Its records are in order of time.
import { createReadStream, statSync } from 'node:fs';
import { open } from 'node:fs/promises';

const NEWLINE = 0x0a;
const PROBE_BYTES = 4096;

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Whole lines only: an unfinished last line is still being written, or was torn by a crash. */
export async function* linesOf(path: string, start = 0): AsyncGenerator<{ text: string; end: number }> {
  if (sizeOf(path) <= start) return;
  let rest: Buffer = Buffer.alloc(0);
  let end = start;
  for await (const chunk of createReadStream(path, { start, highWaterMark: 2 ** 20 })) {
    rest = Buffer.concat([rest, chunk]);
    for (let length = rest.indexOf(NEWLINE); length !== -1; length = rest.indexOf(NEWLINE)) {
      end += length + 1;
      yield { text: rest.toString('utf8', 0, length), end };
      rest = rest.subarray(length + 1);
    }
  }
}

/** The whole lines among about `length` bytes before `end`, and where they start. At least one, if there is one. */
export async function linesBefore(
  path: string,
  end: number,
  length: number,
): Promise<{ lines: Buffer; start: number }> {
  const from = Math.max(0, end - length);
  const bytes = await bytesAt(path, from, end - from);
  const first = from === 0 ? 0 : bytes.indexOf(NEWLINE) + 1;
  const lines = bytes.subarray(first, bytes.lastIndexOf(NEWLINE) + 1);
  return lines.length > 0 || from === 0 ? { lines, start: from + first } : linesBefore(path, end, length * 4);
}

/** The time of the first record among some lines. */
export function firstTimeIn(lines: Buffer): string | undefined {
  const field = lines.indexOf('"at":"');
  return field === -1 ? undefined : lines.toString('latin1', field + 6, field + 30);
}

/** Two offsets, found by bisection. Records before the first are too early, and those from the second on are not. */
export async function bisect(path: string, isTooEarly: (at: string) => boolean): Promise<[number, number]> {
  let [low, high] = [0, sizeOf(path)];
  // Most files lie wholly on one side.
  const first = firstTimeIn(await bytesAt(path, 0, PROBE_BYTES));
  if (first !== undefined && !isTooEarly(first)) return [0, 0];
  const tail = await linesBefore(path, high, PROBE_BYTES);
  const last = firstTimeIn(tail.lines);
  if (last !== undefined && isTooEarly(last)) low = tail.start;
  while (high - low > 2 * PROBE_BYTES) {
    const middle = Math.floor((low + high) / 2);
    const { lines, start } = await linesBefore(path, middle, PROBE_BYTES);
    const at = firstTimeIn(lines);
    // Within a long line, or a damaged one, there is nothing more to learn.
    if (start <= low || at === undefined) break;
    if (isTooEarly(at)) low = start;
    else high = start;
  }
  return [low, high];
}

/** Nothing, once retention has removed the file. */
async function bytesAt(path: string, position: number, length: number): Promise<Buffer> {
  const file = await open(path).catch((error) => (error.code === 'ENOENT' ? undefined : Promise.reject(error)));
  if (!file) return Buffer.alloc(0);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
