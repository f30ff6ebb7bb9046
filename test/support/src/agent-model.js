import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * An agent's model on loopback, speaking OpenAI's Chat Completions and Responses, Anthropic's Messages and Gemini.
 *
 * The prompt is its script. Each line `Run: COMMAND` is one turn with a call of the shell tool, and a line
 * `And: COMMAND` adds a call to that turn. `Use: TOOL JSON` is a turn with a call of another tool. Then it answers
 * with the tools' results. A prompt with the line `Reuse ids` gets the same call ids in every turn, as some local
 * models give. `beforeTurn` gets the results so far. So does `nextLine`, which gives the script line by line instead.
 */
export async function startAgentModel({ beforeTurn, nextLine } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, url);
    const api = APIS[pathname.replace(/models\/.*:(streamG|g)enerateContent$/, 'models')];
    if (!api) return response.writeHead(404).end();
    const body = await json(request);
    const conversation = api.read(body);
    if (shellToolOf(conversation)) await beforeTurn?.(conversation.results);
    const line = shellToolOf(conversation) && (await nextLine?.(conversation.results));
    const reply = api.write(nextTurn(line ? { ...conversation, prompt: line, results: [] } : conversation), body.model);
    const streams = body.stream || pathname.includes(':stream');
    response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' });
    response.end(streams ? api.stream(reply).map(eventText).join('') : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    variables: {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: 'stand-in',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'stand-in',
      // This server opens no tunnel, so a program that calls a provider after all gets nowhere.
      HTTPS_PROXY: url,
      NO_PROXY: '127.0.0.1',
      OPENAI_AGENTS_DISABLE_TRACING: '1',
      LANGSMITH_TRACING: 'false',
      LANGCHAIN_TRACING_V2: 'false',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

const described = (command) => ({ command, description: 'follow the script' });
/** The input of each agent's shell tool. */
const SHELL_TOOLS = {
  shell: (command) => ({ command, intent: 'follow the script' }),
  exec_command: (cmd) => ({ cmd }),
  Bash: described,
  bash: described,
  run_shell_command: described,
};

const shellToolOf = ({ tools = [] }) => Object.keys(SHELL_TOOLS).find((name) => tools.includes(name));

function nextTurn(conversation) {
  const { prompt, results } = conversation;
  const steps = [...prompt.matchAll(/^(Run|And|Use): (.*)$/gm)].slice(results.length);
  const shell = shellToolOf(conversation);
  if (!shell || steps.length === 0) return { calls: [], text: results.join('\n---\n') || 'Nothing to do.' };
  const end = steps.findIndex(([, word], index) => index > 0 && word !== 'And');
  const calls = steps.slice(0, end === -1 ? undefined : end).map(([, word, rest], index) => {
    const id = `call_${/^Reuse ids$/m.test(prompt) ? index : randomUUID()}`;
    if (word !== 'Use') return { id, name: shell, input: SHELL_TOOLS[shell](rest) };
    const [, name, input] = /^(\S+) (.*)$/.exec(rest);
    return { id, name, input: JSON.parse(input) };
  });
  return { calls };
}

const eventText = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
const partsOf = (content) => (typeof content === 'string' ? [{ text: content }] : content);
const textOf = (content) =>
  partsOf(content)
    .flatMap(({ text }) => text ?? [])
    .join('\n');
const promptOf = (messages) =>
  textOf(messages.filter(({ role }) => role === 'user').flatMap((m) => partsOf(m.content)));

const chatCompletions = {
  read: ({ messages, tools }) => ({
    prompt: promptOf(messages),
    results: messages.filter(({ role }) => role === 'tool').map(({ content }) => textOf(content)),
    tools: tools?.map((tool) => tool.function?.name),
  }),
  write({ calls, text = null }, model) {
    const toolCalls = calls.map(({ id, name, input }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }));
    const message = { role: 'assistant', content: text, tool_calls: text ? undefined : toolCalls };
    const choices = [{ index: 0, message, finish_reason: text ? 'stop' : 'tool_calls' }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    return { id: randomUUID(), object: 'chat.completion', created: 0, model, choices, usage };
  },
  stream({ choices: [{ message, finish_reason }], ...reply }) {
    const delta = { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ index, ...call })) };
    const chunk = (choice) => ({ ...reply, object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }] });
    return [chunk({ delta }), chunk({ delta: {}, finish_reason })];
  },
};

const responses = {
  read: ({ input, tools }) => ({
    prompt: promptOf(input),
    results: input.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => textOf(output)),
    tools: tools?.map(({ name }) => name),
  }),
  write({ calls, text }, model) {
    const items = text
      ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] }]
      : calls.map(({ id, name, input }) => ({
          call_id: id,
          name,
          ...(typeof input === 'string'
            ? { type: 'custom_tool_call', input }
            : { type: 'function_call', arguments: JSON.stringify(input) }),
        }));
    const output = items.map((item) => ({ ...item, id: randomUUID(), status: 'completed' }));
    return { id: randomUUID(), object: 'response', created_at: 0, status: 'completed', model, output };
  },
  stream: (response) => [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
    ...response.output.map((item, output_index) => ({ type: 'response.output_item.done', output_index, item })),
    { type: 'response.completed', response },
  ],
};

const messages = {
  read: ({ messages, tools }) => ({
    prompt: promptOf(messages),
    results: messages
      .flatMap(({ content }) => partsOf(content))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content }) => textOf(content)),
    tools: tools?.map(({ name }) => name),
  }),
  write: ({ calls, text }, model) => ({
    id: randomUUID(),
    type: 'message',
    role: 'assistant',
    model,
    content: text ? [{ type: 'text', text }] : calls.map((call) => ({ type: 'tool_use', ...call })),
    stop_reason: text ? 'end_turn' : 'tool_use',
    usage: { input_tokens: 1, output_tokens: 1 },
  }),
  stream({ content, stop_reason, ...message }) {
    const blocks = content.flatMap(({ text, input, ...block }, index) => [
      { type: 'content_block_start', index, content_block: text ? { ...block, text: '' } : { ...block, input: {} } },
      {
        type: 'content_block_delta',
        index,
        delta: text ? { type: 'text_delta', text } : { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      },
      { type: 'content_block_stop', index },
    ]);
    return [
      { type: 'message_start', message: { ...message, content: [] } },
      ...blocks,
      { type: 'message_delta', delta: { stop_reason }, usage: message.usage },
      { type: 'message_stop' },
    ];
  },
};

const gemini = {
  read({ contents, tools }) {
    const parts = contents.filter(({ role }) => role === 'user').flatMap(({ parts }) => parts);
    return {
      prompt: textOf(parts),
      results: parts.flatMap(({ functionResponse }) => Object.values(functionResponse?.response ?? {}).slice(0, 1)),
      tools: tools?.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    };
  },
  write({ calls, text }) {
    const parts = text ? [{ text }] : calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } }));
    return { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] };
  },
  stream: (reply) => [reply],
};

const APIS = {
  '/v1/chat/completions': chatCompletions,
  '/v1/responses': responses,
  '/v1/messages': messages,
  '/v1beta/models': gemini,
};
