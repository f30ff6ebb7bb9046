import { type Effect, type ExecuteRequest, type Finding, STRICTNESS } from '@shellgate/protocol';
import type { Job } from '@shellgate/runner';
import { stampOfInputs } from '../evaluation/bound-files.ts';
import {
  type BoundDestinations,
  boundDestinations,
  changeOfDestination,
  withoutDestination,
} from '../evaluation/destinations.ts';
import type { EvaluateOptions, Evaluation } from '../evaluation/port.ts';
import { concernsOf, filesLost } from '../standing/concerns.ts';
import { type Permit, permitsFor } from '../standing/grant-scope.ts';
import { type RefusalScope, refusalScopeOf } from '../standing/refusal-scope.ts';
import { type ProjectTask, taskOf } from '../standing/tasks.ts';
import { digest } from '../support/digest.ts';
import { type AssessedRequest, GRANTED } from '../verdicts/assess.ts';
import { shortened } from '../webhooks/events.ts';

/** Exactly what was judged: what will run, and what it is compared with just before. */
export interface Binding {
  readonly request: ExecuteRequest;
  readonly options: EvaluateOptions;
  readonly job: Omit<Job, 'command' | 'stdin' | 'env' | 'timeoutSeconds'>;
  readonly scripts: string;
  /** Of the files that it would send out or apply, where a person decides. */
  readonly inputs?: string;
  readonly destinations?: BoundDestinations;
  readonly unseenCode: boolean;
  /** The findings that were not simply allowed, by rule and effect. */
  readonly concerns: Readonly<Record<string, Pick<Finding, 'outcome' | 'loss'>>>;
  readonly permits: readonly Permit[];
  /** Set if the request can be granted for good. */
  readonly task?: ProjectTask;
  readonly refusal: RefusalScope;
  readonly cacheKey?: string;
}

export function bindingOf({ request, options, evaluation, sessionKey }: AssessedRequest): Binding {
  const { verdict, context, scripts, cacheKey } = evaluation;
  const { shell, cwd, workspace = cwd } = context;
  const task = options.containment === 'contained' ? taskOf(evaluation) : undefined;
  // A task that a grant covers gets its secrets and ports, and nothing else that an approval would open.
  const approved = verdict.verdict === 'YELLOW' || (verdict.code === GRANTED && !task);
  const concerns = concernsOf(evaluation).map(({ finding, effect }) => [
    concernKey(finding, effect),
    { outcome: finding.outcome, loss: finding.loss },
  ]);
  return {
    // Another replica, with another default folder, must judge it in the same place.
    request: { ...request, context: { ...request.context, cwd } },
    options,
    job: {
      shell,
      cwd,
      workspace,
      effects: verdict.effects,
      approved,
      contained: verdict.contained,
      ...evaluation.sandboxPaths,
      sessionKey,
    },
    scripts: digest(scripts),
    inputs: verdict.verdict === 'YELLOW' ? stampOfInputs(evaluation) : undefined,
    destinations: boundDestinations(evaluation),
    unseenCode: verdict.unseenCode,
    concerns: Object.fromEntries(concerns),
    permits: permitsFor(evaluation, request).map((permit) => ({
      ...permit,
      words: shortened(evaluation.redactor.redact(permit.words)),
    })),
    task,
    refusal: refusalScopeOf(evaluation),
    cacheKey,
  };
}

export function jobOf({ job, request }: Binding): Job {
  const { command, stdin, env = {}, timeoutSeconds, needs } = request;
  return { ...job, command, stdin, env, timeoutSeconds, needs };
}

/** How a fresh static judgement is worse than the bound one, completing "It did not run, because …". */
export function changeForTheWorse(binding: Binding, fresh: Evaluation): string | undefined {
  if (fresh.context.cwd !== binding.job.cwd) return 'its folder now leads somewhere else';
  if (digest(fresh.scripts) !== binding.scripts)
    return `a ${fresh.scripts.some(({ manifest }) => manifest) ? 'manifest or script that it uses' : 'script that it runs'} has changed since it was judged`;
  if (binding.inputs !== undefined && stampOfInputs(fresh) !== binding.inputs)
    return 'a file that it would send or apply has changed since it was judged';
  const moved = changeOfDestination(binding.destinations, fresh);
  if (moved) return moved;
  if (fresh.verdict.unseenCode && !binding.unseenCode) return 'it would now also run code that was not read';
  for (const { finding, effect } of concernsOf(fresh)) {
    const shown = binding.concerns[concernKey(finding, effect)];
    if (!shown || STRICTNESS[finding.outcome] > STRICTNESS[shown.outcome]) {
      return `it is now judged more strictly (${finding.reason.replace(/\.$/, '')})`;
    }
    if (shown.loss && !finding.loss) return 'what would be lost can no longer be listed';
    const known = new Set(filesLost(shown));
    const added = filesLost(finding).find((file) => !known.has(file));
    if (added !== undefined) return `more would be lost than was shown, such as ${added}`;
  }
  return undefined;
}

function concernKey({ code, approvers = [] }: Finding, effect: Effect | undefined): string {
  return digest(code, effect && withoutDestination(effect), ...approvers);
}
