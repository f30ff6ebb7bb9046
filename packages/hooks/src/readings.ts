import type { EvaluateOptions, Evaluation, Evaluator } from '@shellgate/gate/evaluation/port';
import type { EvaluateRequest } from '@shellgate/protocol';
import type { ShellCall } from './hosts/port.ts';

const RANKS = ['allow', 'contain', 'escalate', 'ask', 'deny'];

/**
 * Where the host leaves the shell or the folder in doubt, the command is read in each way and the strictest counts.
 * In a folder that is not known, nothing is known of the files either.
 */
export async function strictestReading<Request extends EvaluateRequest>(
  evaluator: Pick<Evaluator, 'evaluate'>,
  { shells, hidesDirectory }: Pick<ShellCall, 'shells' | 'hidesDirectory'>,
  request: Request,
  options: EvaluateOptions,
): Promise<[Request, Evaluation]> {
  if (shells.length === 1 && !hidesDirectory) return [request, await evaluator.evaluate(request, options)];
  const readings = [];
  for (const view of hidesDirectory ? [options, { ...options, workspaces: [] }] : [options]) {
    for (const shell of shells) {
      const read = { ...request, context: { ...request.context, shell } };
      readings.push({ read, view, evaluation: await evaluator.evaluate(read, { ...view, staticOnly: true }) });
    }
  }
  const { read, view, evaluation } = readings.reduce((kept, next) =>
    rankOf(next.evaluation) > rankOf(kept.evaluation) ? next : kept,
  );
  return [read, options.staticOnly ? evaluation : await evaluator.evaluate(read, view)];
}

function rankOf({ outcome, verdict }: Evaluation): number {
  return 2 * RANKS.indexOf(outcome) + Number(verdict.unseenCode);
}
