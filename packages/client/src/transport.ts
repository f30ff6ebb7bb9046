import { setTimeout as sleep } from 'node:timers/promises';
import type { CallOptions } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/plain';
import type { ReportOptions } from './facts/reporter.ts';
import { errorFromProblem, unavailable } from './failures.ts';

export interface ClientOptions extends ReportOptions {
  readonly url: string;
  readonly token: string;
  /** How often a call that is safe to repeat is tried again while the gate is unavailable. 3 by default. */
  readonly retries?: number;
}

interface HttpCall extends CallOptions {
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly body?: unknown;
  readonly idempotencyKey?: string;
  /** Sending it twice does no harm, as with any GET. */
  readonly repeatable?: boolean;
}

export interface Transport {
  /** The decoded answer, with retries. */
  call<Answer>(method: string, path: string, call?: HttpCall): Promise<Answer>;
  /** The answer with its body unread. */
  open(method: string, path: string, call?: HttpCall): Promise<Response>;
}

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;
const HEADER_VALUE = /^[ -~]+$/;

export function createTransport({ url, token, retries = 3 }: ClientOptions): Transport {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw invalidInput('url', 'must be an http or https address');
  if (!token || !HEADER_VALUE.test(token.trim())) throw invalidInput('token', 'is empty, or is not printable ASCII');
  const base = url.replace(/\/$/, '');
  const failed = (error: unknown) => unavailable(`No answer from shellgate at ${new URL(url).origin}`, error);

  async function open(method: string, path: string, { query = {}, body, idempotencyKey, signal }: HttpCall = {}) {
    const address = new URL(base + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) address.searchParams.set(name, String(value));
    }
    const headers = new Headers({ authorization: `Bearer ${token.trim()}`, 'content-type': 'application/json' });
    if (idempotencyKey !== undefined) {
      if (!HEADER_VALUE.test(idempotencyKey)) throw invalidInput('idempotencyKey', 'must be printable ASCII');
      headers.set('idempotency-key', idempotencyKey);
    }
    try {
      const response = await fetch(address, { method, headers, signal, body: JSON.stringify(body), redirect: 'error' });
      return await unlessRefused(response, idempotencyKey !== undefined);
    } catch (error) {
      signal?.throwIfAborted();
      throw failed(error);
    }
  }

  async function call<Answer>(method: string, path: string, request: HttpCall = {}): Promise<Answer> {
    const { signal, repeatable = method === 'GET' } = request;
    for (let attempt = 0; ; attempt++) {
      try {
        const response = await open(method, path, request);
        return (response.status === 204 ? undefined : await response.json()) as Answer;
      } catch (cause) {
        signal?.throwIfAborted();
        const error = failed(cause);
        if (!repeatable || error.kind !== 'unavailable' || attempt >= retries) throw error;
        const pause = Math.max((error.retryAfterSeconds ?? 0) * 1000, FIRST_PAUSE_MS * 2 ** attempt);
        await sleep(Math.min(pause, LONGEST_PAUSE_MS), undefined, { signal }).catch(() => signal?.throwIfAborted());
      }
    }
  }

  return { call, open };
}

/** A submission that did not run comes back as an execution with status 403 or 409, which is an answer. */
async function unlessRefused(response: Response, isSubmission: boolean): Promise<Response> {
  if (response.ok) return response;
  const { status, headers } = response;
  const type = headers.get('content-type') ?? '';
  if (type.startsWith('application/problem+json')) throw errorFromProblem(JSON.parse(await response.text()));
  if (isSubmission && (status === 403 || status === 409) && headers.has('location')) return response;
  await response.body?.cancel();
  throw errorFromProblem({ status, detail: `Something other than shellgate answered, with status ${status}` });
}
