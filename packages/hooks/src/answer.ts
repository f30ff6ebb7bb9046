import { invalidInput } from '@shellgate/protocol/plain';
import { visible } from '@shellgate/text';
import { afterTool } from './after-tool.ts';
import { beforeTool, type HookCall } from './before-tool.ts';
import { Deadline } from './deadline.ts';
import type { CallerProcess, Gates } from './gates.ts';
import { callingHost, hostNamed } from './hosts/index.ts';
import { type AgentHost, type HookDecision, PASS } from './hosts/port.ts';
import { isAfterTool } from './hosts/tool-call.ts';
import { type Fields, fieldsOf } from './input.ts';
import { projectOf } from './project.ts';
import type { ResidentPage } from './resident/page.ts';
import { MAX_INPUT_BYTES } from './resident/protocol.ts';

const LONGEST_REASON = 4000;

export interface HookRequest extends CallerProcess {
  readonly host: string;
  /** What the host wrote to the hook's stdin. */
  readonly text: string;
}

export interface HookServices {
  readonly gates: Gates;
  /** Only the resident gate has one. */
  readonly page?: ResidentPage;
  /** Aborted when the host no longer waits. */
  readonly signal?: AbortSignal;
}

/** What a hook prints. Whatever goes wrong before a tool is used is a denial. */
export async function answerHook(request: HookRequest, services: HookServices): Promise<string> {
  const { text, variables, folder } = request;
  let host = hostNamed(request.host);
  let isObserving = variables.SHELLGATE_HOOK_MODE === 'observe';
  let isAfter = false;
  try {
    if (text.length > MAX_INPUT_BYTES)
      throw invalidInput('input', `is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MiB`);
    const input = { fields: fieldsOf(text.replace(/^\uFEFF/, ''), 'input'), variables, folder };
    host = callingHost(host, input);
    isAfter = isAfterTool(input.fields);
    const call = host.read(input);
    if (!call || (call.kind === 'output' && !isAfter)) return isAfter ? printed({}) : decided(host, PASS);
    if (call.cwd.includes('\0')) throw invalidInput('cwd', 'contains a NUL byte');
    return await services.gates.use(projectOf(call, variables), request, async (gate) => {
      const { hooks } = gate.resources.settings;
      isObserving = hooks.mode === 'observe';
      const deadline = new Deadline();
      const hook: HookCall = { ...services, host, input, call, gate, deadline };
      if (isAfter) return printed((await afterTool(hook)) ?? {});
      return decided(host, await deadline.race(beforeTool(hook), hooks.deadlineSeconds));
    });
  } catch (error) {
    // The tool has run, and a call that cannot be read or judged was refused before.
    if (isAfter) return printed({});
    return isObserving ? decided(host, PASS) : refusal(host, error);
  }
}

export function refusalFor(name: string, error: unknown): string {
  return refusal(hostNamed(name), error);
}

function refusal(host: AgentHost, error: unknown): string {
  const cause = error instanceof Error ? error.message : error;
  return decided(host, { action: 'deny', reason: `The command could not be judged, so it is refused. ${cause}` });
}

function decided(host: AgentHost, { action, reason }: HookDecision): string {
  return printed(host.answer({ action, reason: visible(`shellgate: ${reason}`.slice(0, LONGEST_REASON)) }));
}

function printed(answer: Fields | undefined): string {
  return answer ? `${JSON.stringify(answer)}\n` : '';
}
