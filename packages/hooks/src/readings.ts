import type { EvaluateOptions, Evaluation, Evaluator } from '@shellgate/gate/internal';
import type { ExecuteRequest } from '@shellgate/protocol';
import type { ToolCall } from './hosts/port.ts';

const RANKS = ['allow', 'contain', 'escalate', 'ask', 'deny'];

/**
 * Where the host leaves the shell or the folder in doubt, the command is read in each way and the strictest counts.
 * In a folder that is not known, nothing is known of the files either.
 */
export async function strictestReading(
  evaluator: Pick<Evaluator, 'evaluate'>,
  { shells, hidesDirectory }: Pick<ToolCall, 'shells' | 'hidesDirectory'>,
  request: ExecuteRequest,
  options: EvaluateOptions,
): Promise<Evaluation> {
  if (shells.length === 1 && !hidesDirectory) return evaluator.evaluate(request, options);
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
  return options.staticOnly ? evaluation : evaluator.evaluate(read, view);
}

function rankOf({ outcome, verdict }: Evaluation): number {
  return 2 * RANKS.indexOf(outcome) + Number(verdict.unseenCode);
}
