import type { Gate } from '@shellgate/gate';
import { secretsOf } from '@shellgate/gate/internal';
import { GateError, type Settings } from '@shellgate/protocol';
import { createRedactor, visible } from '@shellgate/text';
import type { Context } from 'hono';
import { type Logger, pino } from 'pino';

interface LoggedRequest {
  readonly c: Context;
  readonly status: number;
  readonly caller?: string;
  readonly started?: number;
}

/** JSON lines on stderr. Commands and output are never logged: the audit log is their record. */
export function createLogger(settings: Settings): Logger {
  const { redact } = createRedactor(secretsOf(settings));
  return pino(
    {
      level: settings.server.logLevel,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      hooks: { streamWrite: (line) => visible(redact(line)) },
    },
    process.stderr,
  );
}

export function logEvents(gate: Gate, logger: Logger): void {
  gate.on('verdict', ({ id, verdict, code, tier }) => logger.debug({ id, verdict, code, tier }, 'verdict'));
  gate.on('execution', ({ id, status, result }) => logger.info({ id, status, outcome: result?.outcome }, 'execution'));
  // A GateError's message names its cause, and its stack would only bury that.
  gate.on('warning', (message, cause) => logger.warn(cause instanceof GateError ? {} : { err: cause }, message));
}

export function logRequest(
  logger: Logger,
  level: 'debug' | 'info',
  { c, status, caller, started }: LoggedRequest,
): void {
  if (!logger.isLevelEnabled(level)) return;
  const durationMs = started && Math.round(performance.now() - started);
  logger[level]({ method: c.req.method, path: c.req.path, status, caller, durationMs }, 'request');
}
