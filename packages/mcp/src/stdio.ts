import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { type Connection, createServer } from './server.ts';

/** Resolves when the client has gone, or the process is told to stop. */
export async function serveOverStdio(connection: Omit<Connection, 'era'>): Promise<void> {
  const onerror = (error: Error) => console.error(`shellgate: ${error.message}`);
  const server = serveStdio(({ era }) => createServer({ ...connection, era }), { onerror });
  await new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.once('SIGTERM', resolve).once('SIGINT', resolve);
  });
  await server.close();
}
