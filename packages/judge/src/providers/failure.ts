/** A call that brought no completion. Its message completes "It needs a person because …". */
export class ProviderFailure extends Error {
  /** `passing` may work if tried again; `lasting` will not; `request` concerns this one question only. */
  readonly kind: 'passing' | 'lasting' | 'request';
  readonly retryAfterMs: number | undefined;

  constructor(kind: ProviderFailure['kind'], cause: string, retryAfterMs?: number) {
    super(cause);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

/** What the errors of both SDKs share. */
interface SdkError {
  readonly status?: number;
  readonly headers?: Headers;
  readonly message?: string;
  readonly cause?: unknown;
}

const LASTING: Readonly<Record<number, string>> = {
  401: 'refused the API key',
  402: 'asks for payment',
  403: 'refused access',
  404: 'knows no such model or address',
};

export function failureOf(error: unknown): ProviderFailure {
  const { status, headers, message, cause } = error as SdkError;
  if (status === undefined) {
    // Network errors carry their cause. Anything else came from reading a body that is not the API's.
    return cause
      ? new ProviderFailure('passing', "the model's provider could not be reached")
      : new ProviderFailure('lasting', "the reply of the model's provider was malformed");
  }
  const said = (what: string) => `the model's provider ${what} (HTTP ${status})`;
  if (status === 429) return new ProviderFailure('passing', said('is limiting requests'), retryAfterMs(headers));
  if (status === 408 || status === 409 || status >= 500) {
    return new ProviderFailure('passing', said('is unavailable'), retryAfterMs(headers));
  }
  const lasting = status < 400 ? 'redirects elsewhere' : LASTING[status];
  if (lasting) return new ProviderFailure('lasting', said(lasting));
  return new ProviderFailure('request', `the model's provider rejected the request (HTTP ${message})`);
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  return Number(headers?.get('retry-after-ms')) || Number(headers?.get('retry-after')) * 1000 || undefined;
}
