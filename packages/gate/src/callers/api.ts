import {
  ApproveRequest,
  BatchRequest,
  compiled,
  EvaluateRequest,
  ExecuteRequest,
  type GateApi,
  type GateInfo,
  PreviewRequest,
  parseInput,
  RejectRequest,
} from '@shellgate/protocol';
import { abortable, VERSION } from '@shellgate/protocol/plain';
import type { ZodType } from 'zod';
import { noteAction } from '../audit/actions.ts';
import { searchAllReplicas } from '../audit/search.ts';
import { approve, cancel, reject } from '../executions/decide.ts';
import type { Executions } from '../executions/executions.ts';
import { getApproval, listApprovals } from '../executions/list.ts';
import { preview } from '../executions/previews.ts';
import { executionOf } from '../executions/record.ts';
import { submit } from '../executions/submit.ts';
import { recordFor, stream, waitFor } from '../executions/watch.ts';
import type { Resources } from '../resources.ts';
import { listGrants, revokeGrant } from '../standing/grants.ts';
import { mapInTurns } from '../support/in-turns.ts';
import { assess } from '../verdicts/assess.ts';
import { demandFacts } from '../verdicts/missing-facts.ts';
import { createCheckpoint, diffCheckpoint, listCheckpoints, purgeCheckpoints } from '../workspaces/checkpoints.ts';
import { listSessions, resumeSession, terminateSession } from '../workspaces/sessions.ts';
import { checkpointOf, restoreCheckpoint } from '../workspaces/undo.ts';
import { type Actor, demand, type Permission, workspacesOf } from './actor.ts';
import type { RateLimit } from './rate-limit.ts';

let quickRequest: typeof EvaluateRequest | undefined;

/** The gate as one caller sees it. Roles, rate limits and input are checked here, and the work is done elsewhere. */
export function apiFor(actor: Actor, executions: Executions, rateLimit: RateLimit): GateApi {
  const { resources } = executions;

  function allowed(permission?: Permission): Resources {
    if (permission) demand(actor, permission);
    resources.assertOpen();
    return resources;
  }

  function ready(permission?: Permission): Promise<Executions> {
    allowed(permission);
    return executions.ready();
  }

  const find = async (id: string) => recordFor(await ready(), actor, id);
  const verdictOn = async (request: EvaluateRequest) => (await assess(allowed(), actor, request, 'evaluate')).verdict;

  async function submitted<Request>(schema: ZodType<Request>, input: unknown) {
    allowed('submit');
    const request = parseInput(schema, input);
    await rateLimit.spend(actor, 1);
    await ready();
    return { actor, request };
  }

  return {
    info: (options) => abortable(options, async () => infoOf(allowed(), actor)),
    evaluate: (input, options) =>
      abortable(options, async () => {
        quickRequest ??= compiled(EvaluateRequest);
        const request = parseInput(quickRequest, input);
        await rateLimit.spend(actor, 1);
        if (options?.gather) await demandFacts(allowed(), actor, [request]);
        return await verdictOn(request);
      }),
    evaluateBatch: (input, options) =>
      abortable(options, async () => {
        const { requests } = parseInput(BatchRequest, { requests: input });
        await rateLimit.spend(actor, requests.length);
        if (options?.gather) await demandFacts(allowed(), actor, requests);
        return mapInTurns(requests, verdictOn);
      }),
    execute: async (input, options) =>
      submit(executions, { ...options, ...(await submitted(ExecuteRequest, input)), via: 'execute' }),
    preview: (input, options) =>
      abortable(options, async () => preview(resources, actor, (await submitted(PreviewRequest, input)).request)),
    async requestApproval(input, options) {
      const order = await submitted(EvaluateRequest, input);
      if (options?.gather) await demandFacts(resources, actor, [order.request]);
      return submit(executions, { ...options, ...order, via: 'approval' });
    },
    getExecution: async (id, { waitSeconds = 0, signal } = {}) => {
      const execution = executionOf(await waitFor(executions, await find(id), { ms: waitSeconds * 1000, signal }));
      return { ...execution, message: execution.message ?? executions.runs.get(id)?.progress };
    },
    wait: async (id, { signal } = {}) => executionOf(await waitFor(executions, await find(id), { signal })),
    async *stream(id, { signal } = {}) {
      yield* stream(executions, await find(id), signal);
    },
    cancel: (id, options) => abortable(options, async () => cancel(await ready(), actor, id)),

    undo: (id, { signal, ...request } = {}) =>
      abortable({ signal }, async () =>
        restoreCheckpoint(executions, actor, await checkpointOf(executions, await find(id)), request),
      ),
    createCheckpoint: (input, options) => abortable(options, async () => createCheckpoint(allowed(), actor, input)),
    listCheckpoints: ({ signal, ...query } = {}) =>
      abortable({ signal }, async () => listCheckpoints(allowed(), actor, query)),
    restoreCheckpoint: (id, { signal, ...request } = {}) =>
      abortable({ signal }, async () => allowed() && restoreCheckpoint(executions, actor, id, request)),
    diffCheckpoint: async (id) => diffCheckpoint(allowed('decide'), actor, id),
    purgeCheckpoints: async (input = {}) => purgeCheckpoints(allowed('oversee'), actor, input),
    listSessions: (options) => abortable(options, async () => listSessions(allowed(), actor)),
    terminateSession: (id, options) =>
      abortable(options, async () => terminateSession(await ready(), actor, id, options?.caller)),
    resumeSession: async (id, { caller } = {}) => resumeSession(allowed('oversee'), actor, id, caller),

    listApprovals: async (query = {}) => listApprovals(await ready('decide'), actor, query),
    getApproval: async (id) => getApproval(await ready('decide'), actor, id),
    approve: async (id, input = {}) => approve(await ready('decide'), actor, id, parseInput(ApproveRequest, input)),
    reject: async (id, input = {}) => reject(await ready('decide'), actor, id, parseInput(RejectRequest, input)),
    listGrants: async () => listGrants(allowed('decide'), actor),
    revokeGrant: async (id) => revokeGrant(allowed('decide'), actor, id),

    searchAudit: async (query = {}, { signal } = {}) => searchAllReplicas(allowed('oversee'), actor, query, signal),
    listCachedVerdicts: async () => (await allowed('oversee').judging().judge?.listCached()) ?? [],
    async dropCachedVerdicts(key) {
      const dropped = (await allowed('oversee').judging().judge?.dropCached(key)) ?? 0;
      await noteAction(resources, { action: 'cache.dropped', by: actor.name, target: key ?? 'everything' });
      return dropped;
    },
  };
}

async function infoOf(resources: Resources, actor: Actor): Promise<GateInfo> {
  const { settings } = resources;
  const { evaluator, judge } = resources.judging();
  const { sandbox, runsAsRoot } = await resources.runner();
  return {
    version: VERSION,
    platform: evaluator.platform,
    workspaces: workspacesOf(actor, settings),
    profile: actor.profile ?? evaluator.profile,
    policyVersion: evaluator.policyVersion,
    sandbox,
    model: judge?.model ?? null,
    cache: settings.store.redisUrl ? 'redis' : settings.store.kind,
    store: settings.store.kind,
    webhook: settings.webhook.url !== undefined,
    runsAsRoot,
  };
}
