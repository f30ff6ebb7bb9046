import { createHash, randomUUID } from 'node:crypto';
import type { ExecuteRequest, GateApi, RequestContext } from '@shellgate/protocol';
import { GateError, invalidInput } from '@shellgate/protocol/plain';
import { DESCRIPTION, type ShellInput } from './definition.ts';
import { type Ask, settle, type Waiting } from './settle.ts';
import { executionText, failureText } from './text.ts';

export interface ShellOptions extends Pick<Waiting, 'onPending'> {
  /** `shell` by default. */
  readonly name?: string;
  readonly description?: string;
  /** One for each conversation: its commands share a folder, variables and refusals. By default, a new one. */
  readonly sessionId?: string;
  readonly context?: RequestContext;
  /** Longer output loses its middle. 30,000 characters by default, for each of stdout and stderr. */
  readonly maxOutputLength?: number;
}

export interface FrameworkOptions extends ShellOptions {
  /** Who decides on YELLOW: the gate's approvers (the default), or the framework's own approval flow. */
  readonly approvals?: 'gate' | 'framework';
}

export interface ShellCall {
  /** The same when a run is resumed, and different for every other call in the session. */
  readonly id: string | undefined;
  readonly input: unknown;
  /** The framework's id for the conversation, where it has one. */
  readonly conversation?: string;
  readonly signal?: AbortSignal;
  readonly ask?: Ask;
  /** The framework's user has approved this id, whatever command comes with it. Only the first one may use that. */
  readonly idIsApproved?: boolean;
  /** `ask` gives the answer to a question that `needsApproval` caused, with the same id and input. */
  readonly wasPreviewed?: boolean;
}

export interface GatedShell {
  readonly name: string;
  readonly description: string;
  /** What happened, as text for the model. It throws only if it is aborted, or if a callback throws. */
  run(call: ShellCall): Promise<string>;
  /** For frameworks that pause before a tool runs. The gate binds the approval to what it judges now. */
  needsApproval(call: Pick<ShellCall, 'id' | 'input'>): Promise<boolean>;
}

/** What every framework's tool is made of. */
export function createShell(gate: GateApi, options: ShellOptions): GatedShell {
  const { name = 'shell', description = DESCRIPTION, context, maxOutputLength, onPending } = options;
  const ownSession = randomUUID();

  function requestFor(input: unknown, conversation?: string): ExecuteRequest {
    const { command, intent, timeoutSeconds, needs } = (input ?? {}) as ShellInput;
    const sessionId = options.sessionId ?? conversation ?? ownSession;
    // Models write null for a field that they leave out.
    const chosen = JSON.stringify({ command, intent, timeoutSeconds, needs }, (_name, value) => value ?? undefined);
    return { ...JSON.parse(chosen), sessionId, context };
  }

  return {
    name,
    description,
    async run({ id, input, conversation, signal, ask, idIsApproved, wasPreviewed }) {
      signal?.throwIfAborted();
      // In the background, the execution's id comes back at once, so an abort can stop the command.
      const request = { ...requestFor(input, conversation), background: true };
      const idempotencyKey = keyOf(id, idIsApproved ? { ...request, command: '' } : request);
      const previewKey = wasPreviewed ? keyOf(id, request) : undefined;
      try {
        const submitted = await gate.execute({ ...request, previewKey }, { idempotencyKey });
        return executionText(await settle(gate, submitted, { ask, signal, onPending }), maxOutputLength);
      } catch (error) {
        if (error instanceof GateError) return failureText(error);
        throw error;
      }
    },
    async needsApproval({ id, input }) {
      const request = requestFor(input);
      try {
        return (await gate.preview({ ...request, previewKey: keyOf(id, request) })).verdict === 'YELLOW';
      } catch (error) {
        // Nobody has approved the call, so `run` reports the fault or leaves YELLOW to the gate's approvers.
        if (error instanceof GateError) return false;
        throw error;
      }
    },
  };
}

/** A paused run may resume with a new tool, which must find the first one's executions. */
export function assertResumable({ approvals, sessionId }: FrameworkOptions): void {
  if (approvals === 'framework' && sessionId === undefined) {
    throw invalidInput('sessionId', "is needed with approvals: 'framework'. Give the conversation's id");
  }
}

/** A repeated call finds its first execution, so nobody is notified twice and nothing runs twice. */
export function keyOf(callId: string | undefined, request: ExecuteRequest): string {
  const parts = [callId || randomUUID(), request.sessionId, request.command];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}
