// The Claude Agent SDK. Usage: node claude-agent.js 'What is in this folder?'
import { query } from '@anthropic-ai/claude-agent-sdk';
import { withGate } from 'shellgate/claude-agent';
import { createClient } from 'shellgate/client';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const options = withGate(gate, { cwd: process.cwd() });

for await (const message of query({ prompt: process.argv[2], options })) {
  if (message.type === 'result') console.log(message.result);
}
