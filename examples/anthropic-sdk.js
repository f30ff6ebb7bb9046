// A loop of your own on the Anthropic SDK. Usage: node anthropic-sdk.js 'What is in this folder?'
import Anthropic from '@anthropic-ai/sdk';
import { createClient } from 'shellgate/client';
import { shellTool } from 'shellgate/tools';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const shell = shellTool(gate);

const anthropic = new Anthropic();
const request = { model: 'claude-haiku-5-5', max_tokens: 4096, tools: [shell.anthropic] };
const messages = [{ role: 'user', content: process.argv[2] }];
for (;;) {
  const { content } = await anthropic.messages.create({ ...request, messages });
  const results = [];
  for (const { id, input } of content.filter(({ type }) => type === 'tool_use')) {
    results.push({ type: 'tool_result', tool_use_id: id, content: await shell.run(id, input) });
  }
  if (results.length === 0) {
    console.log(content.map(({ text }) => text).join(''));
    break;
  }
  messages.push({ role: 'assistant', content }, { role: 'user', content: results });
}
