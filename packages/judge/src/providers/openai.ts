import OpenAI from 'openai';
import { clientOptions } from './client-options.ts';
import type { ModelEndpoint } from './endpoint.ts';
import type { Complete, Completion } from './port.ts';
import { REPLY_SCHEMA } from './reply.ts';

export function connect(endpoint: ModelEndpoint): Complete {
  const client = new OpenAI({ ...clientOptions(endpoint), baseURL: endpoint.baseUrl });
  const parameters = {
    ...endpoint.extraParameters,
    model: endpoint.model,
    [endpoint.readsMaxTokens ? 'max_tokens' : 'max_completion_tokens']: endpoint.maxOutputTokens,
    reasoning_effort: endpoint.reasoningEffort as OpenAI.ReasoningEffort | undefined,
    response_format:
      endpoint.replyFormat === 'json'
        ? ({ type: 'json_object' } as const)
        : ({ type: 'json_schema', json_schema: { name: 'verdict', strict: true, schema: REPLY_SCHEMA } } as const),
  };

  return async ({ system, user }, signal) => {
    const messages: OpenAI.ChatCompletionMessageParam[] = [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ];
    const { choices, usage } = await client.chat.completions.create({ ...parameters, messages }, { signal });
    const [choice] = choices;
    return {
      ending: choice ? endingOf(choice) : 'complete',
      text: choice?.message.content ?? '',
      tokens: {
        inputTokens: usage?.prompt_tokens ?? 0,
        cachedInputTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
        outputTokens: usage?.completion_tokens ?? 0,
      },
    };
  };
}

function endingOf({ message, finish_reason }: OpenAI.ChatCompletion.Choice): Completion['ending'] {
  if (message.refusal || finish_reason === 'content_filter') return 'refused';
  return finish_reason === 'stop' ? 'complete' : 'cut-off';
}
