// One verdict at a time through each interface, on a short and a long command. The commands are only judged.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { execa, execaNode } from 'execa';
import { createClient } from '../../dist/client.js';
import { createGate } from '../../dist/index.js';

const SIZES = {
  'one line': (n) => `grep -rn TODO${n} src | head -20`,
  '200 lines': (n) => Array.from({ length: 200 }, (_, line) => `cp src/a${line}.ts lib/b${n}.ts`).join('\n'),
};

const cwd = tempFolder({ 'src/a.ts': '' });
const env = { PATH: process.env.PATH, HOME: tempFolder(), CLAUDE_PROJECT_DIR: cwd };
const gate = createGate({ home: tempFolder(), workspaces: [cwd], environment: {} });
const server = await startServer({ workspace: cwd });
const client = createClient({ url: server.url, token: server.tokens.agent });
const mcp = new Client({ name: 'bench', version: '1' });
await mcp.connect(
  new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd, env, stderr: 'ignore' }),
);
const start = (words, input) => execaNode(BIN, words, { cwd, env, extendEnv: false, input });
const hookCall = (command) =>
  JSON.stringify({ hook_event_name: 'PreToolUse', cwd, tool_name: 'Bash', tool_input: { command } });

const INTERFACES = {
  library: [1000, (command) => gate.evaluate({ command })],
  'HTTP client': [500, (command) => client.evaluate({ command })],
  'MCP over stdio': [500, (command) => mcp.callTool({ name: 'shell_check', arguments: { command } })],
  'node -e 0, a floor': [20, () => execa(process.execPath, ['-e', '0'], { env, extendEnv: false })],
  hook: [20, (command) => start(['hook', 'claude'], hookCall(command))],
  'shellgate check': [20, (command) => start(['check', command])],
};

const table = {};
for (const [name, [rounds, judge]] of Object.entries(INTERFACES)) {
  table[name] = {};
  for (const [size, commandOf] of Object.entries(SIZES))
    table[name][`${size}, ms`] = await medianMs(rounds, (n) => judge(commandOf(n)));
}
console.table(table);
await Promise.all([gate.close(), server.stop(), mcp.close()]);

/** The first half of the rounds warms up. */
async function medianMs(rounds, run) {
  const times = [];
  for (let n = 0; n < rounds; n++) {
    const startedAt = performance.now();
    await run(n);
    if (n >= rounds / 2) times.push(performance.now() - startedAt);
  }
  return Number(times.sort((a, b) => a - b)[times.length >> 1].toPrecision(2));
}
