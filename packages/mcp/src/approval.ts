import { randomBytes } from 'node:crypto';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  type ElicitResult,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { digest } from '@shellgate/gate/internal';
import { type Execution, GateError, invalidInput } from '@shellgate/protocol';
import { approversOf } from '@shellgate/protocol/plain';
import { questionText } from './question-text.ts';
import type { Connection } from './server.ts';

export interface McpCall {
  readonly connection: Connection;
  readonly context: ServerContext;
  readonly input: unknown;
}

interface ElicitationAnswer {
  readonly action: ElicitResult['action'];
  readonly content?: Readonly<Record<string, unknown>>;
}

const SIGNING_KEY = randomBytes(32);
const ANSWER_SECONDS = 3600;

// A form without fields would do, but some clients accept such a form without showing it.
const requestedSchema = {
  type: 'object' as const,
  properties: { approve: { type: 'boolean' as const, title: 'Run this command' } },
  required: ['approve'],
};

/** Has the client ask its user. The request stays pending if it cannot, or if this caller may not decide its own. */
export async function question(
  call: McpCall,
  pending: Execution,
  server: McpServer,
): Promise<InputRequiredResult | Execution> {
  const { connection, context } = call;
  const { api, era } = connection;
  const { id } = pending;
  if (!canShowForms(context, server) || approversOf(pending.evaluation)) return pending;
  const approval = await api.getApproval(id).catch(unless('forbidden'));
  if (!approval) return pending;
  const form = { message: questionText(approval), requestedSchema };
  if (era === 'modern') {
    const requestState = await codecFor(call).mint(id, context);
    return inputRequired({ inputRequests: { approval: inputRequired.elicit(form) }, requestState });
  }
  // At once, because a client that leaves takes the gate in this process with it.
  context.mcpReq.signal.addEventListener('abort', () => void api.cancel(id).catch(() => {}));
  // The SDK would pass `inputRequired` on to this client, but if the form failed it would not tell the request's id.
  const options = {
    signal: context.mcpReq.signal,
    relatedRequestId: context.mcpReq.id,
    timeout: ANSWER_SECONDS * 1000,
  };
  const answer = await context.mcpReq.elicitInput(form, options).catch(() => undefined);
  return answer ? decided(call, id, answer) : api.getExecution(id);
}

/** Passes on the user's answer, if this call brings one. */
export async function answered(call: McpCall): Promise<Execution | undefined> {
  const { connection, context } = call;
  const state = context.mcpReq.requestState<string>();
  if (state === undefined) return undefined;
  const id = await codecFor(call)
    .verify(state, context)
    .catch(() => Promise.reject(invalidInput('requestState', 'has expired, or belongs to another call')));

  const answer = inputResponse(context.mcpReq.inputResponses, 'approval');
  return answer.kind === 'elicit' ? decided(call, id, answer) : connection.api.getExecution(id);
}

/** Only the first decision counts, so nothing runs twice. */
async function decided(call: McpCall, id: string, { action, content }: ElicitationAnswer): Promise<Execution> {
  const { api } = call.connection;
  const isApproved = action === 'accept' && content?.approve === true;
  const decision = isApproved ? api.approve(id) : action === 'cancel' ? withdrawn(call, id) : api.reject(id);
  return (await decision.catch(unless('conflict'))) ?? api.getExecution(id);
}

/** Closing the form does not stop a command that an approver has let run meanwhile. */
async function withdrawn({ connection: { api } }: McpCall, id: string): Promise<Execution> {
  const execution = await api.getExecution(id);
  return execution.status === 'pending' ? api.cancel(id) : execution;
}

/** The state comes back from the client, so it is signed, and holds only for this caller and these arguments. */
function codecFor({ connection, input }: McpCall) {
  const bind = () => digest(connection.caller, input);
  return createRequestStateCodec<string>({ key: SIGNING_KEY, ttlSeconds: ANSWER_SECONDS, bind });
}

function canShowForms({ mcpReq }: ServerContext, { server }: McpServer): boolean {
  const declared: ClientCapabilities | undefined = Object(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY];
  const { elicitation } = declared ?? server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

function unless(kind: GateError['kind']): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof GateError) || error.kind !== kind) throw error;
    return undefined;
  };
}
