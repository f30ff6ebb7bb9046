import Anthropic from '@anthropic-ai/sdk';
import { clientOptions } from './client-options.ts';
import type { ModelEndpoint } from './endpoint.ts';
import type { Complete } from './port.ts';
import { REPLY_SCHEMA } from './reply.ts';

// Thinking counts against it.
const DEFAULT_MAX_TOKENS = 2048;
const TOOL = { name: 'verdict', description: 'Gives the verdict', strict: true, input_schema: REPLY_SCHEMA };

export function connect(endpoint: ModelEndpoint): Complete {
  const baseURL = endpoint.baseUrl.replace(/\/v1\/?$/, '');
  const client = new Anthropic({ ...clientOptions(endpoint), baseURL, authToken: null });
  const byTool = endpoint.replyFormat === 'tool';
  const effort = endpoint.reasoningEffort as Anthropic.OutputConfig['effort'];
  const parameters: Omit<Anthropic.MessageCreateParamsNonStreaming, 'messages'> = {
    model: endpoint.model,
    max_tokens: endpoint.maxOutputTokens ?? DEFAULT_MAX_TOKENS,
    ...(byTool
      ? { tools: [TOOL], tool_choice: { type: 'tool', name: TOOL.name }, ...(effort && { output_config: { effort } }) }
      : { output_config: { effort, format: { type: 'json_schema', schema: REPLY_SCHEMA } } }),
  };

  return async ({ system, user }, signal) => {
    const { content, stop_reason, usage } = await client.messages.create(
      {
        ...parameters,
        system: [{ type: 'text', text: system, cache_control: { type: 'ephemeral' } }],
        messages: [{ role: 'user', content: user }],
      },
      { signal },
    );
    const finished = stop_reason === 'end_turn' || (byTool && stop_reason === 'tool_use');
    const cachedInputTokens = usage?.cache_read_input_tokens ?? 0;
    return {
      ending: stop_reason === 'refusal' ? 'refused' : finished ? 'complete' : 'cut-off',
      text: content.map(byTool ? toolInputOf : textOf).join(''),
      tokens: {
        inputTokens: (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0) + cachedInputTokens,
        cachedInputTokens,
        outputTokens: usage?.output_tokens ?? 0,
      },
    };
  };
}

function textOf(block: Anthropic.ContentBlock): string {
  return block.type === 'text' ? block.text : '';
}

function toolInputOf(block: Anthropic.ContentBlock): string {
  return block.type === 'tool_use' ? JSON.stringify(block.input) : '';
}
