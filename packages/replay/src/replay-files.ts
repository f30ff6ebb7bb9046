import { GateError } from '@shellgate/protocol';
import { visibleLine } from '@shellgate/text';
import { placeOf } from './input/entry.ts';
import { type DatasetReadOptions, readEntries } from './input/read.ts';
import type { InputFile } from './input/sources.ts';
import { type ReplayOptions, replay } from './replay.ts';
import { startProgress } from './reports/progress.ts';
import type { RedactText } from './scoring/grade.ts';

export type ReplayFileOptions = Pick<DatasetReadOptions, 'format' | 'encoding' | 'onDecision'>;

/** Replays files, with progress and bad records on standard error. Gives the number of bad records. */
export async function replayFiles(
  sources: readonly InputFile[],
  options: ReplayFileOptions & Omit<ReplayOptions, 'onProblem'> & { readonly redact: RedactText },
): Promise<number> {
  const progress = startProgress(sources.reduce((total, { bytes }) => total + bytes, 0));
  const note = (message: string) => progress.note(visibleLine(options.redact(message)));
  const entries = readEntries(sources, { ...options, onBytes: progress.read, onWarning: note });
  let [good, bad] = [0, 0];
  await replay(progress.following(entries), {
    ...options,
    onResult(result) {
      good++;
      progress.step();
      options.onResult(result);
    },
    onProblem(problem) {
      bad++;
      progress.step();
      note(`${placeOf(problem)}: ${problem.fault}`);
    },
  }).finally(progress.stop);
  if (good + bad === 0) throw new GateError('invalid-input', 'No commands were found in the input');
  return bad;
}
