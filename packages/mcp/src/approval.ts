import { randomBytes } from 'node:crypto';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { digest } from '@shellgate/gate/support/digest';
import { type Execution, GateError, invalidInput } from '@shellgate/protocol';
import { questionText } from './question-text.ts';
import type { Connection } from './server.ts';

export interface Call {
  readonly connection: Connection;
  readonly context: ServerContext;
  readonly input: unknown;
}

const SIGNING_KEY = randomBytes(32);
const STATE_SECONDS = 3600;

// A form without fields would do, but some clients accept such a form without showing it.
const requestedSchema = {
  type: 'object' as const,
  properties: { approve: { type: 'boolean' as const, title: 'Run this command' } },
  required: ['approve'],
};

/** Has the client ask its user. Gives nothing if it cannot, or if this caller may not decide its own requests. */
export async function question(
  call: Call,
  { id }: Execution,
  server: McpServer,
): Promise<InputRequiredResult | undefined> {
  const { connection, context } = call;
  const { api, era } = connection;
  if (!canShowForms(context, server)) return undefined;
  const approval = await api.getApproval(id).catch(unless('forbidden'));
  if (!approval) return undefined;
  // In the older revisions the call stays open while its user is asked, and so can still be cancelled.
  if (era === 'legacy') context.mcpReq.signal.addEventListener('abort', () => void api.cancel(id).catch(() => {}));
  return inputRequired({
    inputRequests: { approval: inputRequired.elicit({ message: questionText(approval), requestedSchema }) },
    requestState: await codecFor(call).mint(id, context),
  });
}

/** Passes on the user's answer, if this call brings one. Only the first decision counts, so nothing runs twice. */
export async function answered(call: Call): Promise<Execution | undefined> {
  const { connection, context } = call;
  const { api } = connection;
  const state = context.mcpReq.requestState<string>();
  if (state === undefined) return undefined;
  const id = await codecFor(call)
    .verify(state, context)
    .catch(() => Promise.reject(invalidInput('requestState', 'has expired, or belongs to another call')));

  const answer = inputResponse(context.mcpReq.inputResponses, 'approval');
  if (answer.kind !== 'elicit') return api.getExecution(id);
  const isApproved = answer.action === 'accept' && answer.content?.approve === true;
  const decided = isApproved ? api.approve(id) : answer.action === 'cancel' ? withdrawn(call, id) : api.reject(id);
  return (await decided.catch(unless('conflict'))) ?? api.getExecution(id);
}

/** Closing the form does not stop a command that an approver has let run meanwhile. */
async function withdrawn({ connection: { api } }: Call, id: string): Promise<Execution> {
  const execution = await api.getExecution(id);
  return execution.status === 'pending' ? api.cancel(id) : execution;
}

/** The state comes back from the client, so it is signed, and holds only for this caller and these arguments. */
function codecFor({ connection, input }: Call) {
  const bind = () => digest(connection.caller, input);
  return createRequestStateCodec<string>({ key: SIGNING_KEY, ttlSeconds: STATE_SECONDS, bind });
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
