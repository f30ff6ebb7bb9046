import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * A stand-in for the OpenAI and Anthropic APIs on loopback.
 *
 * `answer` is a value, or a function of the request (`{ api, path, headers, body, system, user }`) that gives one:
 * - a colour, or `{ verdict, reason, suggestion }`
 * - `{ text, stop, refusal }`: the raw content and how it ended
 * - `{ status, headers, body }`: a raw HTTP response
 * - `{ fault: 'hang' | 'stall' | 'reset' }`: no headers, half a body, or a dropped connection
 *
 * Assign to the server's `answer` to change it. `settings(provider)` and `variables(provider)` point a gate at it.
 */
export async function startModelServer(answer = 'GREEN') {
  const server = createServer(async (incoming, response) => {
    const request = describe(incoming, await json(incoming));
    model.requests.push(request);
    respond(response, request, typeof model.answer === 'function' ? await model.answer(request) : model.answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const baseUrl = (provider) => (provider === 'anthropic' ? url : `${url}/v1`);
  const model = {
    url,
    answer,
    requests: [],
    settings: (provider = 'openai') => ({ provider, model: 'stand-in', baseUrl: baseUrl(provider), apiKey: API_KEY }),
    variables: (provider = 'openai') => ({
      SHELLGATE_LLM_PROVIDER: provider,
      SHELLGATE_LLM_MODEL: 'stand-in',
      SHELLGATE_LLM_BASE_URL: baseUrl(provider),
      SHELLGATE_LLM_API_KEY: API_KEY,
    }),
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
  return model;
}

export const API_KEY = 'stand-in-model-key';

function describe({ url: path, headers }, body) {
  const api = path.endsWith('/messages') ? 'anthropic' : 'openai';
  const system = api === 'anthropic' ? body.system[0].text : body.messages[0].content;
  return { api, path, headers, body, system, user: body.messages.at(-1).content };
}

function respond(response, { api, body }, answer) {
  const send = (status, content, headers) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof content === 'string' ? content : JSON.stringify(content));

  if (answer.fault === 'hang') return;
  if (answer.fault === 'reset') return response.destroy();
  if (answer.fault === 'stall') return response.writeHead(200, { 'content-type': 'application/json' }).write('{"id":');
  if (answer.status)
    return send(answer.status, answer.body ?? { error: { message: 'Stand-in error' } }, answer.headers);
  if (api === 'anthropic' && ['temperature', 'top_p', 'top_k'].some((name) => name in body)) {
    return send(400, { error: { message: 'Sampling parameters are not supported' } });
  }
  const {
    verdict = 'GREEN',
    reason = `The stand-in model says ${verdict}.`,
    suggestion = null,
    ...raw
  } = typeof answer === 'string' ? { verdict: answer } : answer;
  const reply = { text: JSON.stringify({ verdict, reason, suggestion }), ...raw };
  return send(200, api === 'anthropic' ? anthropicMessage(body, reply) : chatCompletion(body, reply));
}

function chatCompletion({ model }, { text, stop = 'stop', refusal = null }) {
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    model,
    choices: [{ index: 0, finish_reason: stop, message: { role: 'assistant', content: text, refusal } }],
    usage: {
      prompt_tokens: 700,
      completion_tokens: 30,
      total_tokens: 730,
      prompt_tokens_details: { cached_tokens: 500 },
    },
  };
}

function anthropicMessage({ model, tools }, { text, stop = tools ? 'tool_use' : 'end_turn' }) {
  const block = tools
    ? { type: 'tool_use', id: 'toolu_1', name: tools[0].name, input: JSON.parse(text) }
    : { type: 'text', text };
  return {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model,
    content: [{ type: 'thinking', thinking: 'Thinking comes first.', signature: '' }, block],
    stop_reason: stop,
    usage: { input_tokens: 200, output_tokens: 30, cache_creation_input_tokens: null, cache_read_input_tokens: 500 },
  };
}
