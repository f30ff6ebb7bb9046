// Runs schemathesis in each role, against a server of its own on a temp workspace. Arguments go to schemathesis.
import { tempFolder } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { execa } from 'execa';

/** Generated commands must never run. */
const EXCLUDED = '^/(execute|mcp)$|/approve$';
const CHECKS = 'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance';

const server = await startServer();
try {
  for (const token of [server.tokens.agent, server.tokens.approver]) {
    const words = [
      ...['run', `${server.url}/openapi.json`, '--header', `Authorization: Bearer ${token}`],
      ...['--exclude-path-regex', EXCLUDED, '--checks', CHECKS, '--seed', process.env.SEED ?? '1'],
      ...['--max-time', '90', '--rate-limit', '100/s', '--request-timeout', '70', '--max-redirects', '0'],
      ...process.argv.slice(2),
    ];
    const { failed, shortMessage } = await execa('schemathesis', words, {
      cwd: tempFolder(),
      stdio: 'inherit',
      reject: false,
    });
    if (!failed) continue;
    console.error(shortMessage);
    process.exitCode = 1;
  }
} finally {
  await server.stop();
}
