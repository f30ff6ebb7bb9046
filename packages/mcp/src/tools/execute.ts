import { isInputRequiredResult, type McpServer } from '@modelcontextprotocol/server';
import { type Execution, Needs } from '@shellgate/protocol';
import * as z from 'zod';
import { answered, question } from '../approval.ts';
import { timeoutFor } from '../compatibility/settings.ts';
import { follow } from '../follow.ts';
import { executionResult } from '../results.ts';
import type { Connection } from '../server.ts';
import { CommandInput, requestFrom } from './command.ts';

const inputSchema = CommandInput.extend({
  stdin: z.string().optional(),
  timeout: z.number().min(1).optional().describe('In seconds'),
  background: z.boolean().optional().describe('Answer once it has started; shell_wait gives the result'),
  needs: Needs.optional().describe('Access beyond the sandbox. Leave it out unless an earlier result asked for it'),
});

const DESCRIPTION =
  'Runs a command in the workspace and returns its output. A gate judges it first, and may refuse it or hold it for a ' +
  'person. If it refuses, follow its suggestion or tell the user; do not work around it.';

export function addExecuteTool(server: McpServer, connection: Connection): void {
  const { api, settings } = connection;
  const { allowList } = settings;
  const listed = allowList && [...allowList.names, ...allowList.patterns.map(({ source }) => source)].join(', ');
  const description = allowList ? `${DESCRIPTION} Allowed programs: ${listed || 'none'}.` : DESCRIPTION;

  server.registerTool('shell_execute', { title: 'Run a command', description, inputSchema }, async (input, context) => {
    const { stdin, needs, timeout, background } = input;
    const call = { connection, context, input };
    const request = { ...requestFrom(input, settings), stdin, needs, timeoutSeconds: timeoutFor(timeout, settings) };
    // Started in the background even so, since a run can be followed and cancelled only by its id.
    const submitted = (await answered(call)) ?? (await api.execute({ ...request, background: true }));

    const asks = isUndecided(submitted) && !context.mcpReq.signal.aborted;
    const execution = asks ? await question(call, submitted, server) : submitted;
    if (isInputRequiredResult(execution)) return execution;
    const seconds = background || isUndecided(execution) ? 0 : undefined;
    return executionResult(await follow(api, execution, context, seconds));
  });
}

function isUndecided({ status, decision }: Execution): boolean {
  return status === 'pending' && !decision;
}
