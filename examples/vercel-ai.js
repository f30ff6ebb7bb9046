// The Vercel AI SDK. Usage: node vercel-ai.js 'What is in this folder?'
import { openai } from '@ai-sdk/openai';
import { generateText, stepCountIs } from 'ai';
import { shellTool } from 'shellgate/ai';
import { createClient } from 'shellgate/client';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const tools = { shell: shellTool(gate) };

const model = openai.chat('gpt-6-luna');
const { text } = await generateText({ model, tools, stopWhen: stepCountIs(20), prompt: process.argv[2] });
console.log(text);
