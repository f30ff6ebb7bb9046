import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';

export interface Child {
  readonly 'child-pid': number;
  readonly 'mnt-namespace': number;
}

/** Each promise gives `undefined` when bubblewrap ended without that record. */
export interface Status {
  readonly child: Promise<Child | undefined>;
  readonly exitCode: Promise<number | undefined>;
}

export function readStatus(stream: Readable): Status {
  const lines = createInterface({ input: stream }).on('error', () => lines.close());
  const first = <Value>(pick: (record: Child & { 'exit-code'?: number }) => Value | undefined) =>
    new Promise<Value | undefined>((resolve) => {
      lines.on('close', () => resolve(undefined));
      lines.on('line', (line) => {
        const value = line.endsWith('}') ? pick(JSON.parse(line)) : undefined;
        if (value !== undefined) resolve(value);
      });
    });
  return {
    child: first((record) => ('child-pid' in record ? record : undefined)),
    exitCode: first((record) => record['exit-code']),
  };
}
