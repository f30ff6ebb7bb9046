// LangChain. Usage: node langchain.js 'What is in this folder?'
import { ChatOpenAI } from '@langchain/openai';
import { createAgent } from 'langchain';
import { createClient } from 'shellgate/client';
import { shellTool } from 'shellgate/langchain';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const agent = createAgent({ model: new ChatOpenAI('gpt-6-luna'), tools: [shellTool(gate)] });

const { messages } = await agent.invoke({ messages: process.argv[2] });
console.log(messages.at(-1).text);
