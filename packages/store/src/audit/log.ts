// Loads neither zod nor lmdb, so that a short-lived process can write a record and be gone.
import type { AuditEntry } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import { assertRoom } from '../disk.ts';
import { ChainWriter } from './chain-writer.ts';

/** Each method fails with an `unavailable` GateError when the log cannot be written. */
export interface AuditLog {
  /** On return the record is with the operating system: it outlives this process, though not a power cut. */
  append(entry: AuditEntry): void;
  /** The same once it resolves. Records that come together share one write, which costs more than judging does. */
  appendBatched(entry: AuditEntry): Promise<void>;
  /** Resolves when the record, and every earlier one, is on disk. */
  appendDurably(entry: AuditEntry): Promise<void>;
  assertWritable(): void;
  /** Frees the chain for the next writer. The chain of a process that has ended is free too. */
  close(): void;
}

interface Batch {
  readonly entries: AuditEntry[];
  readonly written: Promise<void>;
}

const RECHECK_MS = 1000;

/** The audit log in the state folder `home`. Any number of processes may write to it at once. */
export function openAuditLog(home: string, { retentionDays }: { readonly retentionDays: number }): AuditLog {
  let writer: ChainWriter | undefined;
  let batch: Batch | undefined;
  let checkedAt = 0;
  let clock = { ms: 0, text: '', day: '' };

  function use<Result>(recheckMs: number, action: (writer: ChainWriter) => Result): Result {
    const ms = Date.now();
    const wentBack = ms < clock.ms;
    if (ms !== clock.ms) {
      const text = new Date(ms).toISOString();
      clock = { ms, text, day: text.slice(0, 10) };
    }
    try {
      if (Math.abs(ms - checkedAt) >= recheckMs) {
        checkedAt = ms;
        if (!writer?.isIntact()) close();
      }
      if (wentBack || !writer?.suits(clock.day)) close();
      writer ??= new ChainWriter(home, clock.day, retentionDays, wentBack);
      return action(writer);
    } catch (cause) {
      checkedAt = 0;
      close();
      throw unwritable(cause);
    }
  }

  function append(entries: readonly AuditEntry[]): void {
    use(RECHECK_MS, (chain) => chain.append(entries, clock.text));
  }

  /** Requests that were read in one turn advance in step, so they all arrive before the next microtask. */
  function gather(): Batch {
    const entries: AuditEntry[] = [];
    const written = Promise.resolve().then(() => {
      batch = undefined;
      append(entries);
    });
    return { entries, written };
  }

  function close(): void {
    const closing = writer;
    writer = undefined;
    closing?.close();
  }

  return {
    append: (entry) => append([entry]),
    appendBatched(entry) {
      batch ??= gather();
      batch.entries.push(entry);
      return batch.written;
    },
    async appendDurably(entry) {
      await use(0, (chain) => {
        chain.append([entry], clock.text);
        return chain.sync();
      }).catch((cause) => Promise.reject(unwritable(cause)));
    },
    assertWritable: () => use(0, () => assertRoom(home)),
    close,
  };
}

function unwritable(cause: unknown): GateError {
  return new GateError('unavailable', `The audit log cannot be written: ${(cause as Error).message}`, { cause });
}
