import { isObject } from './entry.ts';

type LogFields = Record<string, unknown>;

/** What a person decided, by the audit log. */
export interface LoggedDecision {
  readonly id: unknown;
  readonly command: unknown;
  readonly approved: boolean;
}

const CLAUDE_TOOLS = new Set<unknown>(['Bash', 'PowerShell', 'Monitor']);
const CODEX_TOOLS = new Set<unknown>(['shell', 'shell_command', 'exec_command', 'container.exec']);

/**
 * For one file: gives the dataset records that each of its values stands for. That is the value itself, unless it is
 * a line of shellgate's audit log or of a Claude Code or Codex transcript.
 */
export function createUnwrapper(onDecision?: (decision: LoggedDecision) => void): (value: unknown) => unknown[] {
  let codexFolder: unknown;
  let inTranscript = false;
  return (value) => {
    if (!isObject(value)) return [value];
    if ('chain' in value && 'seq' in value) {
      if (value.type === 'decision')
        onDecision?.({ id: value.id, command: value.command, approved: value.approved === true });
      return value.type === 'verdict' ? [fromAudit(value)] : [];
    }
    if ('command' in value || typeof value.type !== 'string') return [value];
    if (isObject(value.payload)) {
      if (value.type === 'session_meta' || value.type === 'turn_context') codexFolder = value.payload.cwd;
      return value.type === 'response_item' ? fromCodex(value.payload, codexFolder) : [];
    }
    inTranscript ||= ['message', 'sessionId', 'session_id', 'leafUuid', 'messageId'].some((field) => field in value);
    return inTranscript ? fromClaude(value) : [value];
  };
}

function fromAudit({ v, chain, seq, prev, hash, type, usage, context, ...entry }: LogFields): LogFields {
  const { version, distribution, ...stated } = fieldsOf(context);
  // `~` is how the gate writes a home that it does not know.
  return { ...entry, context: { ...stated, home: stated.home === '~' ? undefined : stated.home } };
}

function fromClaude({ type, message, cwd, timestamp }: LogFields): LogFields[] {
  const { content } = fieldsOf(message);
  if (type !== 'assistant' || !Array.isArray(content)) return [];
  return content.map(fieldsOf).flatMap(({ type, name, input }) => {
    const { command, description } = fieldsOf(input);
    if (type !== 'tool_use' || !CLAUDE_TOOLS.has(name) || !command) return [];
    const context = contextAt(cwd, name === 'PowerShell' ? 'powershell' : 'bash');
    return [{ command, intent: description, context, at: timestamp, source: 'claude' }];
  });
}

function fromCodex({ type, name, arguments: text, action }: LogFields, folder: unknown): LogFields[] {
  if (type !== 'local_shell_call' && !(type === 'function_call' && CODEX_TOOLS.has(name))) return [];
  const { command, cmd, justification, workdir, working_directory } = fieldsOf(action ?? parsed(text));
  const given = workdir ?? working_directory;
  const cwd = typeof given === 'string' && !ABSOLUTE.test(given) && folder ? `${folder}/${given}` : (given ?? folder);
  const context = { ...contextAt(cwd), workspace: folder };
  return [{ command: command ?? cmd, intent: justification, context, source: 'codex' }];
}

const ABSOLUTE = /^([a-z]:|[\\/])/i;

/** Transcripts do not name their system, but their folders give it away. */
function contextAt(cwd: unknown, shell?: string): LogFields {
  if (typeof cwd !== 'string') return { shell };
  if (/^([a-z]:|\\\\)/i.test(cwd)) return { os: 'win32', shell: shell ?? 'powershell', cwd };
  if (cwd.startsWith('/Users/')) return { os: 'darwin', shell, cwd };
  return { os: cwd.startsWith('/home/') ? 'linux' : undefined, shell, cwd };
}

function fieldsOf(value: unknown): LogFields {
  return isObject(value) ? value : {};
}

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return undefined;
  }
}
