import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';

export interface Child {
  readonly 'child-pid': number;
  readonly 'mnt-namespace': number;
}

/** Reads bubblewrap's status records. Each promise gives `undefined` when bubblewrap ended without that record. */
export function readStatus(stream: Readable): {
  child: Promise<Child | undefined>;
  exitCode: Promise<number | undefined>;
} {
  const lines = createInterface({ input: stream });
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
