import type { CallOptions, EvaluateRequest, Execution, GateApi, SubmitOptions, Verdict } from '@shellgate/protocol';
import { readEvents } from './events.ts';
import { sendWithFacts } from './facts/reporter.ts';
import { type ClientOptions, createTransport } from './transport.ts';

/** Short enough for the idle time-outs of common proxies. */
const POLL_SECONDS = 25;

/** The gate over HTTP. Refusals are thrown as `GateError`, as they are in-process. */
export function createClient(clientOptions: ClientOptions): GateApi {
  const { call, open } = createTransport(clientOptions);

  const submit = (target: string, body: unknown, options: SubmitOptions = {}, gather?: true): Promise<Execution> =>
    call('POST', target, {
      body,
      query: { gather },
      signal: options.signal,
      idempotencyKey: options.idempotencyKey ?? crypto.randomUUID(),
      repeatable: true,
    });

  async function withFacts<Answer>(request: EvaluateRequest, send: (body: unknown, gather?: true) => Promise<Answer>) {
    const [answer] = await sendWithFacts(clientOptions, [request], async ([body], gather) => [
      await send(body, gather),
    ]);
    return answer as Answer;
  }

  async function pollWhile(statuses: readonly string[], id: string, options?: CallOptions): Promise<Execution> {
    for (;;) {
      const execution = await client.getExecution(id, { signal: options?.signal, waitSeconds: POLL_SECONDS });
      if (!statuses.includes(execution.status)) return execution;
    }
  }

  const client: GateApi = {
    info: (options) => call('GET', '/info', options),
    evaluate: (request, { signal } = {}) =>
      withFacts(request, (body, gather) =>
        call('POST', '/evaluate', { signal, body, query: { gather }, repeatable: true }),
      ),
    evaluateBatch: (all, { signal } = {}) =>
      sendWithFacts(clientOptions, all, async (requests, gather) => {
        const request = { signal, body: { requests }, query: { gather }, repeatable: true };
        return (await call<{ verdicts: Verdict[] }>('POST', '/evaluate/batch', request)).verdicts;
      }),
    async execute(request, options) {
      const execution = await submit('/execute', request, options);
      // A retry can find its first attempt still running.
      const unfinished = execution.status === 'running' && !request.background;
      return unfinished ? pollWhile(['running'], execution.id, options) : execution;
    },
    preview: (body, { signal } = {}) => call('POST', '/execute/preview', { signal, body, repeatable: true }),
    requestApproval: (request, options) =>
      withFacts(request, (body, gather) => submit('/approvals', body, options, gather)),
    getExecution: (id, { signal, waitSeconds } = {}) =>
      call('GET', path`/executions/${id}`, { signal, query: { wait: waitSeconds } }),
    wait: (id, options) => pollWhile(['pending', 'running'], id, options),
    async *stream(id, options) {
      yield* readEvents(await open('GET', path`/executions/${id}/events`, options), options?.signal);
    },
    cancel: (id, options) => call('POST', path`/executions/${id}/cancel`, options),
    undo: (id, { signal, ...body } = {}) => call('POST', path`/executions/${id}/undo`, { signal, body }),

    createCheckpoint: (body, { signal } = {}) => call('POST', '/checkpoints', { signal, body }),
    listCheckpoints: ({ signal, ...query } = {}) => call('GET', '/checkpoints', { signal, query }),
    restoreCheckpoint: (id, { signal, ...body } = {}) =>
      call('POST', path`/checkpoints/${id}/restore`, { signal, body }),
    diffCheckpoint: (id) => call('GET', path`/checkpoints/${id}/diff`),
    purgeCheckpoints: async (query) => (await call<{ purged: number }>('DELETE', '/checkpoints', { query })).purged,

    listSessions: (options) => call('GET', '/sessions', options),
    terminateSession: (id, { signal, caller } = {}) =>
      call('DELETE', path`/sessions/${id}`, { signal, query: { caller } }),
    resumeSession: (id, { caller } = {}) => call('POST', path`/sessions/${id}/resume`, { query: { caller } }),

    listApprovals: (query) => call('GET', '/approvals', { query: { ...query } }),
    getApproval: (id) => call('GET', path`/approvals/${id}`),
    approve: (id, body) => call('POST', path`/approvals/${id}/approve`, { body }),
    reject: (id, body) => call('POST', path`/approvals/${id}/reject`, { body }),
    listGrants: () => call('GET', '/grants'),
    revokeGrant: (id) => call('DELETE', path`/grants/${id}`),

    searchAudit: (query, { signal } = {}) => call('GET', '/audit', { signal, query: { ...query } }),
    listCachedVerdicts: () => call('GET', '/cache'),
    dropCachedVerdicts: async (key) =>
      (await call<{ dropped: number }>('DELETE', '/cache', { query: { key } })).dropped,
  };
  return client;
}

function path([before, after]: TemplateStringsArray, id: string): string {
  return `${before}${encodeURIComponent(id)}${after}`;
}
