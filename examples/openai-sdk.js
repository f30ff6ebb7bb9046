// A loop of your own on the OpenAI SDK. Usage: node openai-sdk.js 'What is in this folder?'
import OpenAI from 'openai';
import { createClient } from 'shellgate/client';
import { shellTool } from 'shellgate/tools';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const shell = shellTool(gate);

const openai = new OpenAI();
const input = [{ role: 'user', content: process.argv[2] }];
for (;;) {
  const response = await openai.responses.create({ model: 'gpt-6-luna', tools: [shell.openaiResponses], input });
  const calls = response.output.filter(({ type }) => type === 'function_call');
  if (calls.length === 0) {
    console.log(response.output_text);
    break;
  }
  input.push(...response.output);
  for (const { call_id, arguments: json } of calls) {
    input.push({ type: 'function_call_output', call_id, output: await shell.run(call_id, json) });
  }
}
