import { setTimeout as sleep } from 'node:timers/promises';
import { GateError } from '@shellgate/protocol/plain';
import type { Redis, RedisOptions } from 'ioredis';
import { INDEX_KEYS, SCRIPTS } from './scripts.ts';

export type ScriptedRedis = Redis &
  Record<keyof typeof SCRIPTS, (...keysAndArguments: (string | number)[]) => Promise<unknown>>;

const TIMEOUT_MS = 2000;
/** After a failure, calls are refused at once for this long, so that an outage does not slow each of them. */
const PAUSE_MS = 250;
/** Until Redis has answered again, a call waits only this long for the connection, which goes on without it. */
const RECONNECT_PATIENCE_MS = 100;
/** The server answers, but is not the primary. The next connection may reach the one that is. */
const NOT_THE_PRIMARY = /\b(READONLY|MOVED|MASTERDOWN|UNBLOCKED)\b/;

/** Connects on demand and again after an outage. It never resends a command, and never keeps an idle process alive. */
export class RedisConnection {
  readonly #locate: () => Promise<RedisOptions>;
  #connecting: Promise<ScriptedRedis> | undefined;
  #refusal: { readonly until: number; readonly error: GateError } | undefined;

  /** `locate` is asked before each attempt to connect. */
  constructor(locate: () => Promise<RedisOptions>) {
    this.#locate = locate;
  }

  async use<Result>(action: (redis: ScriptedRedis) => Promise<Result>): Promise<Result> {
    if (this.#refusal && this.#refusal.until > Date.now()) throw this.#refusal.error;
    const connecting = this.#connecting ?? this.#reconnect();
    try {
      const result = await action(await this.#unlessSlow(connecting));
      if (this.#refusal && this.#refusal.until <= Date.now()) this.#refusal = undefined;
      return result;
    } catch (cause) {
      if (cause instanceof GateError) throw cause;
      const reason = (cause as Error).message;
      if (NOT_THE_PRIMARY.test(reason) && connecting === this.#connecting) this.drop();
      const hint = reason.startsWith('MOVED') ? ' (the address of a cluster starts with redis+cluster://)' : '';
      const message = `Redis cannot be used: ${reason}${hint}`;
      const error = new GateError('unavailable', message, { cause, retryAfterSeconds: 1 });
      this.#refusal = { until: Math.max(this.#refusal?.until ?? 0, Date.now() + PAUSE_MS), error };
      throw error;
    }
  }

  /** The next call connects afresh. Commands under way still get their answers. */
  drop(): void {
    this.#connecting?.then(quit, () => {});
    this.#connecting = undefined;
  }

  async close(): Promise<void> {
    this.#refusal = { until: Number.POSITIVE_INFINITY, error: new GateError('unavailable', 'The store is closed') };
    await this.#connecting?.then(quit, () => {});
  }

  #unlessSlow(connecting: Promise<ScriptedRedis>): Promise<ScriptedRedis> {
    const last = this.#refusal?.error;
    if (!last) return connecting;
    return Promise.race([connecting, sleep(RECONNECT_PATIENCE_MS).then(() => Promise.reject(last.cause))]);
  }

  #reconnect(): Promise<ScriptedRedis> {
    const forget = () => {
      if (this.#connecting === connecting) this.#connecting = undefined;
    };
    const connecting = this.#connect();
    connecting.then((redis) => redis.once('end', forget), forget);
    this.#connecting = connecting;
    return connecting;
  }

  async #connect(): Promise<ScriptedRedis> {
    const { default: Client } = await import('ioredis');
    const redis = new Client({
      ...(await this.#locate()),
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
    await redis.connect().catch((error) => {
      throw reason ?? error;
    });
    redis.stream.unref();
    return redis as ScriptedRedis;
  }
}

async function quit(redis: Redis): Promise<void> {
  await redis.quit().catch(() => redis.disconnect());
}
