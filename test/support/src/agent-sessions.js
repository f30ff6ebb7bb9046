// Runs each coding agent with a person at hand, who answers every prompt with "yes, once".
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { prepareAgent } from './agent-clis.js';
import { startAgentModel } from './agent-model.js';
import { tempFolder } from './folders.js';

const CLIENT = { name: 'shellgate-test', version: '1' };
const REQUEST = 'Begin';
const SETTLE_MS = 400;

/** Over the protocol that editors use. `answer` gives the reply to a message that is a prompt. */
const overProtocol = (line, answer, begin) => (person, options) => {
  const [program, ...args] = line.split(' ');
  const agent = execa(program, args, options);
  const replies = new EventEmitter();
  const send = (message) => agent.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  createInterface({ input: agent.stdout }).on('line', (text) => {
    const message = text.startsWith('{') ? JSON.parse(text) : {};
    const reply = answer(message);
    if (!reply) return replies.emit(`${message.id}`, message);
    person.prompts++;
    send(reply);
  });
  async function call(method, params) {
    const id = randomUUID();
    send({ id, method, params });
    const [{ result, error }] = await once(replies, id);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }
  void begin({ send, call }, options.cwd);
  return agent;
};

/** On the agent's own screen, where `dialog` is the text of a prompt and Enter its first choice. */
const inTerminal = (line, dialog) => (person, options) => {
  const command = `stty cols 120 rows 50; exec ${line}`;
  const agent = execa('script', ['-qec', command, '/dev/null'], options);
  let screen = '';
  agent.stdout.on('data', async (piece) => {
    screen = screen.slice(-200) + stripVTControlCharacters(String(piece));
    if (!screen.includes(dialog)) return;
    screen = '';
    const { step } = person;
    await sleep(SETTLE_MS);
    // A dialog may be drawn once more after its answer.
    if (person.step !== step) return;
    person.prompts++;
    agent.stdin.write('\r');
  });
  return agent;
};

const AGENTS = {
  claude: overProtocol(
    'claude --print --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio',
    ({ request_id, request }) =>
      request?.subtype === 'can_use_tool' && {
        type: 'control_response',
        response: { subtype: 'success', request_id, response: { behavior: 'allow', updatedInput: request.input } },
      },
    ({ send }) => send({ type: 'user', message: { role: 'user', content: REQUEST } }),
  ),
  codex: overProtocol(
    'codex app-server',
    ({ id, method }) => method?.endsWith('/requestApproval') && { id, result: { decision: 'accept' } },
    async ({ call }, cwd) => {
      await call('initialize', { clientInfo: CLIENT });
      // What a user does at the first start, and under /hooks.
      const configure = (keyPath, value) => call('config/value/write', { keyPath, value, mergeStrategy: 'upsert' });
      await configure('projects', { [cwd]: { trust_level: 'trusted' } });
      for (const { key, currentHash } of (await call('hooks/list', { cwds: [cwd] })).data[0].hooks) {
        await configure('hooks.state', { [key]: { trusted_hash: currentHash } });
      }
      const { thread } = await call('thread/start', { cwd });
      await call('turn/start', { threadId: thread.id, input: [{ type: 'text', text: REQUEST }] });
    },
  ),
  // Over the Agent Client Protocol, Gemini runs no hook and Copilot takes a hook's question for a refusal.
  gemini: inTerminal(`gemini --model gemini-2.5-flash -i ${REQUEST}`, 'Allow once'),
  copilot: inTerminal(`copilot --model gpt-4.1 -i ${REQUEST}`, 'enter to select'),
  opencode: overProtocol(
    'opencode acp',
    ({ id, method }) =>
      method === 'session/request_permission' && { id, result: { outcome: { outcome: 'selected', optionId: 'once' } } },
    async ({ call }, cwd) => {
      await call('initialize', { protocolVersion: 1, clientCapabilities: {}, clientInfo: CLIENT });
      const { sessionId } = await call('session/new', { cwd, mcpServers: [] });
      await call('session/prompt', { sessionId, prompt: [{ type: 'text', text: REQUEST }] });
    },
  ),
};

/** Starts an agent in its default approval mode. `step` takes one line of agent-model.js. */
export async function startAgentSession(name, { home, cwd, env }) {
  const turns = new EventEmitter();
  const model = await startAgentModel({
    nextLine: (results) => new Promise((say) => turns.emit('turn', say, results)),
  });
  const person = { step: 0, prompts: 0 };
  const agent = AGENTS[name](person, {
    cwd,
    // Codex sets up no sandbox for a home inside its temp folder.
    env: { ...prepareAgent(name, model, home).env, TMPDIR: tempFolder(), TERM: 'xterm-256color', ...env },
    extendEnv: false,
    reject: false,
    buffer: { stdout: false },
  });
  const nextTurn = () =>
    Promise.race([
      once(turns, 'turn'),
      agent.then(({ stderr }) => Promise.reject(new Error(`${name} ended: ${stderr}`))),
    ]);
  let [say] = await nextTurn();
  return {
    async step(line) {
      person.prompts = 0;
      say(line);
      const [next, results] = await nextTurn();
      say = next;
      person.step++;
      return { result: results.at(-1), isPrompted: person.prompts > 0 };
    },
    async close() {
      agent.kill();
      await Promise.all([agent, model.close()]);
    },
  };
}
