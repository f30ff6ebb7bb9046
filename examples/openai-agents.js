// The OpenAI Agents SDK. Usage: node openai-agents.js 'What is in this folder?'
import { Agent, run } from '@openai/agents';
import { createClient } from 'shellgate/client';
import { shellTool } from 'shellgate/openai-agents';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const agent = new Agent({ name: 'Developer', tools: [shellTool(gate)] });

const { finalOutput } = await run(agent, process.argv[2]);
console.log(finalOutput);
