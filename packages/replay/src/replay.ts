import type { Part } from '@shellgate/analyzer';
import type { CommandOutcome, DatasetRecord, EvaluateRequest, ModelUsage, Verdict } from '@shellgate/protocol';
import type { DatasetEntry, FileLine, InputProblem } from './input/entry.ts';
import { requestIn } from './input/fields.ts';

/** What replay needs of the gate's evaluation, with its secrets redacted. */
export interface Judged {
  readonly verdict: Verdict;
  /** The static tier's ruling. */
  readonly outcome: CommandOutcome;
  readonly commandText: string;
  readonly usage?: ModelUsage;
  parts(): readonly Part[];
  redactRecord(record: DatasetRecord): DatasetRecord;
}

/** Judges a request by `files` and its own facts alone. */
export type Evaluate = (
  request: EvaluateRequest,
  files: Readonly<Record<string, string>>,
  recorded?: Recorded,
) => Promise<Judged>;

/** What an audit record knows beyond the request. */
export interface Recorded extends Pick<DatasetRecord, 'destinations'> {
  readonly caller?: string;
}

export interface Result extends FileLine {
  /** Redacted. Without `showsRecords` it holds only the command. */
  readonly record: DatasetRecord;
  /** As it was read, to be judged again, looked up or graded, and never shown. */
  readonly given: DatasetRecord;
  readonly judged: Judged;
  readonly elapsedMs: number;
}

export interface ReplayOptions {
  readonly evaluate: Evaluate;
  /** How many records are judged at once. More than one helps only while a model is asked. */
  readonly concurrency?: number;
  /** Whether anything reads a record's other fields. Redacting them is slow. */
  readonly showsRecords?: boolean;
  /** Both are called in input order. */
  readonly onResult: (result: Result) => void;
  readonly onProblem: (problem: InputProblem) => void;
}

/** Judges every record. Nothing is ever run. */
export async function replay(batches: AsyncIterable<DatasetEntry[]>, options: ReplayOptions): Promise<void> {
  const { concurrency = 1, onResult, onProblem } = options;
  const underWay: Promise<Result | InputProblem>[] = [];
  const deliver = (outcome: Result | InputProblem) => ('fault' in outcome ? onProblem(outcome) : onResult(outcome));

  for await (const batch of batches) {
    for (const entry of batch) {
      underWay.push(judge(entry, options));
      const oldest = underWay.length >= concurrency && underWay.shift();
      if (oldest) deliver(await oldest);
    }
  }
  for (const outcome of underWay) deliver(await outcome);
}

async function judge(entry: DatasetEntry, { evaluate, showsRecords }: ReplayOptions): Promise<Result | InputProblem> {
  if ('fault' in entry) return entry;
  const { file, line, record } = entry;
  const started = performance.now();
  try {
    const judged = await judgeRecord(record, evaluate);
    const elapsedMs = performance.now() - started;
    const shown = showsRecords ? judged.redactRecord(record) : { command: judged.commandText };
    return { file, line, record: shown, given: record, judged, elapsedMs };
  } catch (error) {
    return { file, line, fault: (error as Error).message };
  }
}

export function judgeRecord(record: DatasetRecord, evaluate: Evaluate): Promise<Judged> {
  const { files = {}, ...request } = requestIn(record);
  const { destinations, caller } = record;
  return evaluate(request, files, { destinations, caller: typeof caller === 'string' ? caller : undefined });
}
