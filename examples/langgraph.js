// LangGraph with the gate in-process: YELLOW interrupts the graph, and you answer at the terminal.
// Usage: node langgraph.js 'Delete the drafts folder'
import { createInterface } from 'node:readline/promises';
import { Command, MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent } from 'langchain';
import { createGate } from 'shellgate';
import { shellTool } from 'shellgate/langchain';

const gate = createGate({ workspaces: [process.cwd()] });
const tools = [shellTool(gate, { approvals: 'framework' })];

const agent = createAgent({ model: new ChatOpenAI('gpt-6-luna'), tools, checkpointer: new MemorySaver() });
const thread = { configurable: { thread_id: crypto.randomUUID() } };
let state = await agent.invoke({ messages: process.argv[2] }, thread);
while (state.__interrupt__) {
  const [request] = state.__interrupt__;
  const answer = { id: request.value.id, approved: await confirm(request.value) };
  state = await agent.invoke(new Command({ resume: { [request.id]: answer } }), thread);
}
console.log(state.messages.at(-1).text);
await gate.close();

async function confirm({ command, reason }) {
  const terminal = createInterface(process.stdin, process.stdout);
  // A model wrote the command, so its control characters are shown, not obeyed.
  console.log({ command, reason });
  const reply = await terminal.question('Run it? [y/N] ');
  terminal.close();
  return /^y(es)?$/i.test(reply.trim());
}
