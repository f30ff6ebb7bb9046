import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';

export interface TextOptions {
  /** For files with no byte-order mark. */
  readonly encoding?: string;
  readonly onBytes?: (count: number) => void;
}

/** A file's text in pieces, with `\n` for every kind of line end. */
export async function* textOf(path: string, { encoding = 'utf-8', onBytes }: TextOptions): AsyncGenerator<string> {
  const bytes: NodeJS.ReadableStream = path === '-' ? process.stdin : createReadStream(path);
  const decoded = pipeline(bytes, new DecodeStream({ transportLayerEncodingLabel: encoding }), () => {});
  bytes.on('data', ({ length }: Buffer) => onBytes?.(length));
  let afterReturn = false;
  for await (const piece of decoded as AsyncIterable<string>) {
    yield (afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece).replace(/\r\n?/g, '\n');
    afterReturn = piece.endsWith('\r');
  }
}

/** At least the first `length` characters, and the whole text still to be read. */
export async function peek(text: AsyncGenerator<string>, length: number): Promise<[string, AsyncIterable<string>]> {
  let head = '';
  while (head.length < length) {
    const next = await text.next();
    if (next.done) break;
    head += next.value;
  }
  async function* whole(): AsyncGenerator<string> {
    yield head;
    yield* text;
  }
  return [head, whole()];
}
