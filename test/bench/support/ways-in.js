// The same few acts through each interface. `peakMb` is of the process that does the work.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../../dist/shellgate.cjs', import.meta.url));
const WRITE_STATUS = `data:text/javascript,import fs from 'node:fs';
  process.on('exit', () => fs.writeSync(3, fs.readFileSync('/proc/self/status')));`;

const peakIn = (status) => /VmHWM:\s*(\d+)/.exec(status)[1] / 1000;
const peakOf = (pid) => peakIn(readFileSync(`/proc/${pid}/status`, 'utf8'));

export const OPEN = { library, http, mcp, hook, cli };

async function library(environment, workspace) {
  const { createGate } = await import('../../../dist/index.js');
  const gate = createGate({ environment, workspaces: [workspace] });
  return { ...throughApi(gate, gate), peakMb: () => peakOf(process.pid), close: () => gate.close() };
}

async function http(env, workspace) {
  const { startServer } = await import('@shellgate/test-support/server');
  const { createClient } = await import('../../../dist/client.js');
  const { url, tokens, pid, stop } = await startServer({ workspace, env });
  const [agent, approver] = [tokens.agent, tokens.approver].map((token) => createClient({ url, token }));
  return { ...throughApi(agent, approver), agent, tokens, peakMb: () => peakOf(pid), close: () => stop() };
}

function throughApi(agent, approver) {
  const judgeReported = async (request) => assert.equal((await agent.evaluate(request)).verdict, 'GREEN');
  const ask = async (command) => (await agent.execute({ command })).id;
  return {
    judge: (command) => judgeReported({ command }),
    judgeReported,
    async run(command) {
      const { id, result } = await agent.execute({ command });
      assert(result.exitCode === 0 && result.confined);
      return { id, output: result.stdout };
    },
    undo: (id) => agent.undo(id),
    countRecords: async (code) => (await approver.searchAudit({ code })).records.length,
    ask,
    async askAndApprove(command) {
      const id = await ask(command);
      await approver.approve(id);
      return (await agent.wait(id)).result.stdout;
    },
  };
}

async function mcp(env, cwd) {
  const { Client } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp'],
    cwd,
    env,
    stderr: 'ignore',
  });
  const client = new Client({ name: 'bench', version: '1' }, { capabilities: { elicitation: { form: {} } } });
  client.setRequestHandler('elicitation/create', ({ params }) => {
    // A form that fails leaves its command waiting.
    assert.doesNotMatch(params.message, /waiting-/);
    return { action: 'accept', content: { approve: true } };
  });
  await client.connect(transport);
  async function call(name, input) {
    const { isError, content, structuredContent } = await client.callTool({ name: `shell_${name}`, arguments: input });
    assert(!isError, content[0]?.text);
    return { ...structuredContent, output: structuredContent.stdout };
  }
  const run = (command) => call('execute', { command });
  return {
    judge: async (command) => assert.equal((await call('check', { command })).verdict, 'GREEN'),
    run,
    undo: (id) => call('undo', { id }),
    ask: async (command) => assert.equal((await run(command)).status, 'pending'),
    askAndApprove: async (command) => (await run(command)).output,
    peakMb: () => peakOf(transport.pid),
    close: () => client.close(),
  };
}

/** The installed entry, called as Claude Code calls it. */
async function hook(variables, cwd) {
  const { residentOf } = await import('@shellgate/test-support/hooks');
  const env = { ...variables, CLAUDE_PID: '1', CLAUDE_CODE_SESSION_ID: 's', SHELLGATE_HOOK_ASK: 'gate' };
  const shellgate = (...words) => start([process.execPath, BIN, ...words], env);
  shellgate('install', 'claude');
  const settings = JSON.parse(readFileSync(`${env.HOME}/.claude/settings.json`, 'utf8'));
  Object.assign(env, settings.env);
  const inShell = (shell, line, input) =>
    start([shell, '-c', `${env.CLAUDE_CODE_SHELL_PREFIX} '${line.replaceAll("'", `'"'"'`)}'`], env, input).stdout;
  let calls = 0;
  function send(tool_name, tool_input, tool_response) {
    const hook_event_name = tool_response ? 'PostToolUse' : 'PreToolUse';
    const tool_use_id = `call-${tool_response ? calls : ++calls}`;
    const call = { session_id: 's', tool_use_id, hook_event_name, cwd, tool_name, tool_input, tool_response };
    return inShell('/bin/sh', settings.hooks.PreToolUse[0].hooks[0].command, JSON.stringify(call));
  }
  const judge = (command) => assert.doesNotMatch(send('Bash', { command }), /"(deny|ask)"/);
  function run(command) {
    judge(command);
    const stdout = inShell('/bin/bash', `true && eval '${command}' < /dev/null && pwd -P >| ${env.HOME}/folder`);
    const answer = send('Bash', { command }, { stdout, stderr: '' });
    return { output: answer.includes('updatedToolOutput') ? answer : stdout };
  }
  const ask = (command) => /shellgate allow (\w+)/.exec(send('Bash', { command }))[1];
  return {
    judge,
    judgeContained: judge,
    run,
    undo: () => shellgate('undo', '--yes'),
    write(file_path, content) {
      assert.doesNotMatch(send('Write', { file_path, content }), /"(deny|ask)"/);
      writeFileSync(file_path, content);
      send('Write', { file_path, content }, { type: 'update' });
    },
    ask,
    askAndApprove(command) {
      shellgate('allow', ask(command));
      return run(command).output;
    },
    peakMb: () => peakOf(residentOf(env.HOME).pid),
    close: () => shellgate('stop'),
  };
}

function cli(env, workspace) {
  let peakMb = 0;
  let server;
  function shellgate(words, input) {
    const own = { ...env, SHELLGATE_APPROVER_TOKEN: server?.tokens.approver };
    const { stdout, output } = start([process.execPath, '--import', WRITE_STATUS, BIN, ...words], own, input);
    peakMb = Math.max(peakMb, peakIn(output[3]));
    return stdout;
  }
  async function ask(command) {
    server ??= await http(env, workspace);
    return server.ask(command);
  }
  return {
    judge: (command) => shellgate(['check', command]),
    judgeContained: (command) => shellgate(['check', '--contained', command]),
    judgeReported: (request) =>
      shellgate(['replay', '--contained', '--min-green', '100%', '-'], JSON.stringify(request)),
    run: (command) => ({ output: shellgate(['run', command]) }),
    undo: () => shellgate(['undo']),
    countRecords: (code) => shellgate(['audit', '--json', '--code', code]).match(/\n/g).length,
    ask,
    async askAndApprove(command) {
      const id = await ask(command);
      shellgate(['approvals', 'approve', id]);
      return (await server.agent.wait(id)).result.stdout;
    },
    peakMb: () => peakMb,
    close: () => server?.close(),
  };
}

function start([program, ...words], env, input) {
  const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe', 'pipe'];
  const result = spawnSync(program, words, { env, input, stdio, encoding: 'utf8', maxBuffer: 1e8 });
  assert.equal(result.status, 0, `${words.at(-1)}: ${result.stdout}${result.stderr}`);
  return result;
}
