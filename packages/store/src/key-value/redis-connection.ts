import { setTimeout as sleep } from 'node:timers/promises';
import { GateError } from '@shellgate/protocol/errors';
import type { Redis } from 'ioredis';
import { INDEX_KEYS, SCRIPTS } from './redis-scripts.ts';

export type ScriptedRedis = Redis &
  Record<keyof typeof SCRIPTS, (...keysAndArguments: (string | number)[]) => Promise<unknown>>;

const TIMEOUT_MS = 2000;
/** After a failure, calls are refused at once for this long, so that an outage does not slow each of them. */
const PAUSE_MS = 250;
/** Until Redis has answered again, a call waits only this long for the connection, which goes on without it. */
const RECONNECT_PATIENCE_MS = 100;

/** Connects on demand and again after an outage. It never resends a command, and never keeps an idle process alive. */
export class RedisConnection {
  readonly #url: string;
  #connecting: Promise<ScriptedRedis> | undefined;
  #refusal: { readonly until: number; readonly error: GateError } | undefined;

  constructor(url: string) {
    this.#url = url;
  }

  async use<Result>(action: (redis: ScriptedRedis) => Promise<Result>): Promise<Result> {
    if (this.#refusal && this.#refusal.until > Date.now()) throw this.#refusal.error;
    this.#connecting ??= this.#connect();
    try {
      const result = await action(await this.#unlessSlow(this.#connecting));
      if (this.#refusal && this.#refusal.until <= Date.now()) this.#refusal = undefined;
      return result;
    } catch (cause) {
      const message = `Redis cannot be used: ${(cause as Error).message}`;
      const error = new GateError('unavailable', message, { cause, retryAfterSeconds: 1 });
      this.#refusal = { until: Math.max(this.#refusal?.until ?? 0, Date.now() + PAUSE_MS), error };
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#refusal = { until: Number.POSITIVE_INFINITY, error: new GateError('unavailable', 'The store is closed') };
    const redis = await this.#connecting?.catch(() => undefined);
    await redis?.quit().catch(() => redis.disconnect());
  }

  #unlessSlow(connecting: Promise<ScriptedRedis>): Promise<ScriptedRedis> {
    const last = this.#refusal?.error;
    if (!last) return connecting;
    return Promise.race([connecting, sleep(RECONNECT_PATIENCE_MS).then(() => Promise.reject(last.cause))]);
  }

  async #connect(): Promise<ScriptedRedis> {
    const { default: Client } = await import('ioredis');
    const redis = new Client(this.#url, {
      lazyConnect: true,
      retryStrategy: null,
      enableOfflineQueue: false,
      connectTimeout: TIMEOUT_MS,
      commandTimeout: TIMEOUT_MS,
      socketTimeout: TIMEOUT_MS,
    });
    for (const [name, lua] of Object.entries(SCRIPTS)) {
      redis.defineCommand(name, { numberOfKeys: INDEX_KEYS.length, lua });
    }
    // The rejection says only "Connection is closed"; the event says why.
    let reason: unknown;
    redis.on('error', (error) => {
      reason ??= error;
    });
    redis.once('end', () => {
      this.#connecting = undefined;
    });
    await redis.connect().catch((error) => {
      throw reason ?? error;
    });
    redis.stream.unref();
    return redis as ScriptedRedis;
  }
}
