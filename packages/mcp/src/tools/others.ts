import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { follow } from '../follow.ts';
import { dataResult, executionResult } from '../results.ts';
import type { Connection } from '../server.ts';
import { CommandInput, requestFrom } from './command.ts';

/** Many clients give up on a call after a minute. */
const WAIT_SECONDS = 45;
const ById = z.object({ id: z.string().describe('From the result of shell_execute') });
const READS = { readOnlyHint: true, openWorldHint: false };
const CHANGES = { openWorldHint: false };

export function addOtherTools(server: McpServer, { api, settings }: Connection): void {
  server.registerTool(
    'shell_check',
    {
      description: 'Judges a command without running it: GREEN would run, YELLOW needs a person, RED is refused.',
      inputSchema: CommandInput,
      annotations: READS,
    },
    async (input) => {
      const { verdict, code, reason, suggestion, unseenCode } = await api.evaluate(requestFrom(input, settings));
      return dataResult({ verdict, code, reason, suggestion, unseenCode });
    },
  );

  server.registerTool(
    'shell_wait',
    {
      description: 'Waits for a command that is held for a person or is still running, and returns its result.',
      inputSchema: ById.extend({ seconds: z.number().min(0).max(600).default(WAIT_SECONDS) }),
      annotations: READS,
    },
    async ({ id, seconds }, context) =>
      executionResult(await follow(api, await api.getExecution(id), context, seconds)),
  );

  server.registerTool(
    'shell_cancel',
    { description: 'Stops a running command, or withdraws a held one.', inputSchema: ById, annotations: CHANGES },
    async ({ id }) => ({ ...executionResult(await api.cancel(id)), isError: false }),
  );

  server.registerTool(
    'shell_undo',
    {
      description: "Takes back what a command changed in the workspace's files and in git.",
      inputSchema: ById,
      annotations: CHANGES,
    },
    async ({ id }) => dataResult(await api.undo(id)),
  );

  server.registerTool(
    'shell_list_sessions',
    { description: 'Lists your shell sessions.', inputSchema: z.object({}), annotations: READS },
    async () => dataResult({ sessions: await api.listSessions() }),
  );

  server.registerTool(
    'shell_end_session',
    {
      description: 'Ends a shell session, and stops what it left running.',
      inputSchema: z.object({ session: z.string() }),
      annotations: CHANGES,
    },
    async ({ session }) => {
      await api.terminateSession(session);
      return dataResult({ ended: session });
    },
  );
}
