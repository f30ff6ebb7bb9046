// The published declarations fit where each framework takes them.
import { query } from '@anthropic-ai/claude-agent-sdk';
import Anthropic from '@anthropic-ai/sdk';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { Agent } from '@openai/agents';
import { generateText } from 'ai';
import { createAgent } from 'langchain';
import OpenAI from 'openai';
import { createGate } from 'shellgate';
import { shellTool as aiTool } from 'shellgate/ai';
import { withGate } from 'shellgate/claude-agent';
import { shellTool as langchainTool } from 'shellgate/langchain';
import { shellTool as agentsTool } from 'shellgate/openai-agents';
import { shellTool } from 'shellgate/tools';

const gate = createGate();
const model = 'any';

generateText({ model, prompt: '', tools: { shell: aiTool(gate) } });
new Agent<{ user: string }>({ name: 'Developer', tools: [agentsTool(gate)] });
createAgent({ model, tools: [langchainTool(gate)] });
new ToolNode([langchainTool(gate)]);
query({ prompt: '', options: withGate(gate, { cwd: '.' }) });
new OpenAI().responses.create({ model, tools: [shellTool(gate).openaiResponses] });
new OpenAI().chat.completions.create({ model, messages: [], tools: [shellTool(gate).openaiChat] });
new Anthropic().messages.create({ model, max_tokens: 1, messages: [], tools: [shellTool(gate).anthropic] });
// @ts-expect-error
aiTool(gate, { approvals: 'nobody' });
