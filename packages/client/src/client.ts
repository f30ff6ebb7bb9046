import type { CallOptions, Execution, GateApi, SubmitOptions, Verdict } from '@shellgate/protocol';
import { readEvents } from './events.ts';
import { type ClientOptions, createTransport } from './transport.ts';

/** Short enough for the idle time-outs of common proxies. */
const POLL_SECONDS = 25;

/** The gate over HTTP. Refusals are thrown as `GateError`, as they are in-process. */
export function createClient(clientOptions: ClientOptions): GateApi {
  const { call, open } = createTransport(clientOptions);

  const submit = (target: string, body: unknown, options: SubmitOptions = {}): Promise<Execution> =>
    call('POST', target, {
      body,
      signal: options.signal,
      idempotencyKey: options.idempotencyKey ?? crypto.randomUUID(),
      repeatable: true,
    });

  async function pollWhile(statuses: readonly string[], id: string, options?: CallOptions): Promise<Execution> {
    for (;;) {
      const execution = await client.getExecution(id, { signal: options?.signal, waitSeconds: POLL_SECONDS });
      if (!statuses.includes(execution.status)) return execution;
    }
  }

  const client: GateApi = {
    info: (options) => call('GET', '/info', options),
    evaluate: (body, { signal } = {}) => call('POST', '/evaluate', { signal, body, repeatable: true }),
    async evaluateBatch(requests, { signal } = {}) {
      const request = { signal, body: { requests }, repeatable: true };
      return (await call<{ verdicts: Verdict[] }>('POST', '/evaluate/batch', request)).verdicts;
    },
    async execute(request, options) {
      const execution = await submit('/execute', request, options);
      // A retry can find its first attempt still running.
      const unfinished = execution.status === 'running' && !request.background;
      return unfinished ? pollWhile(['running'], execution.id, options) : execution;
    },
    requestApproval: (request, options) => submit('/approvals', request, options),
    getExecution: (id, { signal, waitSeconds } = {}) =>
      call('GET', path`/executions/${id}`, { signal, query: { wait: waitSeconds } }),
    wait: (id, options) => pollWhile(['pending', 'running'], id, options),
    async *stream(id, options) {
      yield* readEvents(await open('GET', path`/executions/${id}/events`, options), options?.signal);
    },
    cancel: (id, options) => call('POST', path`/executions/${id}/cancel`, options),
    undo: (id, { signal, force } = {}) => call('POST', path`/executions/${id}/undo`, { signal, body: { force } }),

    createCheckpoint: (body, { signal } = {}) => call('POST', '/checkpoints', { signal, body }),
    listCheckpoints: (options) => call('GET', '/checkpoints', options),
    restoreCheckpoint: (id, { signal, force } = {}) =>
      call('POST', path`/checkpoints/${id}/restore`, { signal, body: { force } }),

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
