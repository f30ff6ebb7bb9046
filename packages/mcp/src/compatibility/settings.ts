import type { GateOptions } from '@shellgate/gate';
import { invalidInput, type Settings } from '@shellgate/protocol';
import { MAX_TIMEOUT_SECONDS } from '@shellgate/protocol/plain';
import type { AllowList } from './allow-list.ts';

type McpVariables = Readonly<Record<string, string | undefined>>;

/** What mcp-shell-server's variables say. With none of them set, the gate's own settings decide. */
export interface ShellServerSettings {
  readonly allowList?: AllowList;
  readonly defaultTimeoutSeconds?: number;
  readonly maxTimeoutSeconds: number;
  readonly outputLimitBytes?: number;
  readonly passVariables: readonly string[];
  readonly path?: string;
}

const THEIR_TIMEOUTS = { usual: 30, longest: 300 };
const SMALLEST_OUTPUT_LIMIT = 1024;

export function shellServerSettings(variables: McpVariables): ShellServerSettings {
  const { ALLOW_COMMANDS, ALLOWED_COMMANDS, ALLOW_PATTERNS } = variables;
  const hasList = (ALLOW_COMMANDS ?? ALLOWED_COMMANDS ?? ALLOW_PATTERNS) !== undefined;
  const names = [...listIn(ALLOW_COMMANDS), ...listIn(ALLOWED_COMMANDS)];
  const theirs = hasList ? THEIR_TIMEOUTS : undefined;
  const longest = count(variables, 'MCP_SHELL_MAX_TIMEOUT_SECONDS') ?? theirs?.longest ?? MAX_TIMEOUT_SECONDS;
  return {
    allowList: hasList ? { names, patterns: listIn(ALLOW_PATTERNS).map(wholeNamePattern) } : undefined,
    defaultTimeoutSeconds:
      count(variables, 'MCP_SHELL_DEFAULT_TIMEOUT_SECONDS') ??
      (variables.MCP_SHELL_MAX_TIMEOUT_SECONDS ? THEIR_TIMEOUTS.usual : theirs?.usual),
    maxTimeoutSeconds: Math.min(longest, MAX_TIMEOUT_SECONDS),
    outputLimitBytes: count(variables, 'MCP_SHELL_OUTPUT_LIMIT_BYTES'),
    passVariables: listIn(variables.MCP_SHELL_CHILD_ENV_ALLOWLIST),
    path: variables.MCP_SHELL_SAFE_PATH || undefined,
  };
}

export function timeoutFor(asked: number | undefined, settings: ShellServerSettings): number | undefined {
  const seconds = asked ?? settings.defaultTimeoutSeconds;
  return seconds && Math.min(seconds, settings.maxTimeoutSeconds);
}

/** The part that only a gate in this process can follow. */
export function gateOptionsFrom(settings: ShellServerSettings, { execution }: Settings): GateOptions['execution'] {
  const { outputLimitBytes, passVariables } = settings;
  return {
    outputLimitBytes: outputLimitBytes && Math.max(outputLimitBytes, SMALLEST_OUTPUT_LIMIT),
    passVariables: [...execution.passVariables, ...passVariables],
  };
}

function listIn(text = ''): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

function count(variables: McpVariables, name: string): number | undefined {
  const text = variables[name]?.trim();
  if (!text) return undefined;
  if (!/^\d+$/.test(text) || Number(text) === 0) throw invalidInput(name, 'must be a whole number above 0');
  return Number(text);
}

function wholeNamePattern(source: string): RegExp {
  try {
    // Checked alone first, so that `a)|(b` cannot break out of the anchors.
    return new RegExp(`^(?:${new RegExp(source).source})$`);
  } catch {
    throw invalidInput('ALLOW_PATTERNS', `${source} is not a regular expression`);
  }
}
