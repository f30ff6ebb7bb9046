// Drives each coding agent as its editor integration does, so that every prompt reaches us. Each is answered "yes, once".
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { prepareAgent } from './agent-clis.js';
import { startAgentModel } from './agent-model.js';
import { tempFolder } from './folders.js';

const CLIENT = { name: 'shellgate-test', version: '1' };

/** The Agent Client Protocol. */
const acp = (args) => ({
  args,
  answer: ({ id, method, params }) =>
    method === 'session/request_permission' && {
      id,
      result: {
        outcome: { outcome: 'selected', optionId: params.options.find(({ kind }) => kind === 'allow_once').optionId },
      },
    },
  async open({ call }, cwd) {
    await call('initialize', { protocolVersion: 1, clientCapabilities: {}, clientInfo: CLIENT });
    const { sessionId } = await call('session/new', { cwd, mcpServers: [] });
    return (text) => call('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
  },
});

const PROTOCOLS = {
  claude: {
    args: '--print --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio',
    answer: ({ request_id, request }) =>
      request?.subtype === 'can_use_tool' && {
        type: 'control_response',
        response: { subtype: 'success', request_id, response: { behavior: 'allow', updatedInput: request.input } },
      },
    open:
      ({ send, next }) =>
      (content) => {
        send({ type: 'user', message: { role: 'user', content } });
        return next('result');
      },
  },
  codex: {
    args: 'app-server',
    answer: ({ id, method }) => method?.endsWith('/requestApproval') && { id, result: { decision: 'accept' } },
    async open({ call, next }, cwd) {
      await call('initialize', { clientInfo: CLIENT });
      // What a user does at the first start, and under /hooks.
      const configure = (keyPath, value) => call('config/value/write', { keyPath, value, mergeStrategy: 'upsert' });
      await configure('projects', { [cwd]: { trust_level: 'trusted' } });
      for (const { key, currentHash } of (await call('hooks/list', { cwds: [cwd] })).data[0].hooks) {
        await configure('hooks.state', { [key]: { trusted_hash: currentHash } });
      }
      const { thread } = await call('thread/start', { cwd });
      return (text) =>
        Promise.all([
          next('turn/completed'),
          call('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] }),
        ]);
    },
  },
  gemini: acp('--acp --model gemini-2.5-flash'),
  copilot: acp('--acp --model gpt-4.1'),
  opencode: acp('acp'),
};

/** Starts an agent in its default approval mode. `step` takes a line of agent-model.js, and gives its result and prompts. */
export async function startAgentSession(name, { home, cwd, env }) {
  let [results, prompts] = [[], []];
  const model = await startAgentModel({ beforeTurn: (latest) => (results = latest) });
  const { args, answer, open } = PROTOCOLS[name];
  const agent = execa(name, args.split(' '), {
    cwd,
    // Codex sets up no sandbox for a home inside its temp folder.
    env: { ...prepareAgent(name, model, home).env, TMPDIR: tempFolder(), ...env },
    extendEnv: false,
    reject: false,
    buffer: { stdout: false },
  });
  const messages = new EventEmitter();
  const send = (message) => agent.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  createInterface({ input: agent.stdout }).on('line', (line) => {
    const message = line.startsWith('{') ? JSON.parse(line) : {};
    const reply = answer(message);
    if (!reply) return messages.emit(`on ${message.method ?? message.type ?? message.id}`, message);
    prompts.push(line);
    send(reply);
  });
  const next = (kind) =>
    Promise.race([
      once(messages, `on ${kind}`),
      agent.then(({ stderr }) => Promise.reject(new Error(`${name} has ended: ${stderr}`))),
    ]);
  async function call(method, params) {
    const id = randomUUID();
    send({ id, method, params });
    const [{ result, error }] = await next(id);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }
  const say = await open({ send, next, call }, cwd);
  return {
    async step(line) {
      prompts = [];
      const before = results.length;
      await say(`\n${line}\n`);
      if (results.length !== before + 1) throw new Error(`${name} gave no result for ${line}`);
      return { result: results.at(-1), prompts };
    },
    async close() {
      agent.stdin.end();
      agent.kill();
      await Promise.all([agent, model.close()]);
    },
  };
}
