import type { CallOptions, GateApi } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/plain';
import { INPUT_SCHEMA } from '../shell/definition.ts';
import type { Waiting } from '../shell/settle.ts';
import { createShell, type ShellOptions } from '../shell/shell.ts';
import { failureText } from '../shell/text.ts';

export type { Ask, UserAnswer } from '../shell/settle.ts';

export interface ShellToolOptions extends ShellOptions, Pick<Waiting, 'ask'> {}

interface ToolDefinition {
  name: string;
  description: string;
  parameters: typeof INPUT_SCHEMA;
}

export interface ShellTool {
  /** For `tools` in OpenAI's Chat Completions API. */
  readonly openaiChat: { type: 'function'; function: ToolDefinition };
  /** For `tools` in OpenAI's Responses API. */
  readonly openaiResponses: ToolDefinition & { type: 'function'; strict: false };
  /** For `tools` in Anthropic's Messages API. */
  readonly anthropic: { name: string; description: string; input_schema: typeof INPUT_SCHEMA };
  /** Takes the model's call, with its input as an object or as JSON, and gives the text to send back. */
  run(callId: string, input: unknown, options?: CallOptions): Promise<string>;
}

/** A shell tool for a loop of your own. */
export function shellTool(gate: GateApi, options: ShellToolOptions = {}): ShellTool {
  const shell = createShell(gate, options);
  const { name, description } = shell;
  const definition = { name, description, parameters: INPUT_SCHEMA };
  return {
    openaiChat: { type: 'function', function: definition },
    openaiResponses: { type: 'function', ...definition, strict: false },
    anthropic: { name, description, input_schema: INPUT_SCHEMA },
    async run(id, given, { signal } = {}) {
      let input: unknown;
      try {
        input = typeof given === 'string' ? JSON.parse(given) : given;
      } catch {
        return failureText(invalidInput('arguments', 'are not valid JSON'));
      }
      return shell.run({ id, input, signal, ask: options.ask });
    },
  };
}
