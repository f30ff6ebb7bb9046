// How a hook talks to the resident gate, over loopback. It is simple enough for bash (plugin/connect.sh).
//
//   client: HELLO               from the address file, which only this user can read
//   gate:   PROOF and NONCE     so another user's process on the port is told nothing, and can answer nothing
//   client: makes the file calls/NONCE beside the address file, then sends six fields, each ended by a NUL
//   gate:   dots while it works, a letter for the status, then the body
//
// Whoever can make that file could also rewrite the policy, so the gate gives no process anything new.
import type { HostVariables } from '../hosts/port.ts';

export const MAX_INPUT_BYTES = 16 * 2 ** 20;
export const FIELD_COUNT = 6;
export const CALLS_FOLDER = 'calls';
/** After `answer` come the body and a dot, and after `output` a dot and the output, if a routed command prints any. */
export const STATUS = { working: '.', answer: 'A', stale: 'S', host: 'H', output: 'O' } as const;

export interface ResidentRequest {
  /** The caller's variables. The gate has none of its own. */
  readonly variables: HostVariables;
  readonly operation: string;
  /** The caller's copy of shellgate. A gate of another build answers `stale`. */
  readonly bin: string;
  /** The caller's working folder. */
  readonly folder: string;
  readonly host: string;
  readonly text: string;
}

export function encode({ variables, operation, bin, folder, host, text }: ResidentRequest): string {
  // No valid JSON holds either character.
  return [JSON.stringify(variables), operation, bin, folder, host, text.replaceAll('\0', '\x01'), ''].join('\0');
}

export function decode(bytes: Buffer): ResidentRequest {
  const [listed = '', operation = '', bin = '', folder = '', host = '', text = ''] = bytes.toString().split('\0');
  const variables = listed.startsWith('{') ? JSON.parse(listed) : exportedVariables(listed);
  return { variables, operation, bin, folder, host, text };
}

const EXPORT = /^(?:declare -\w+|export) (\w+)=(?:"((?:[^"\\]|\\.)*)"|\$'((?:[^'\\]|\\.)*)')$/gms;
const ESCAPES: HostVariables = { a: '\x07', b: '\b', E: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Reads what bash's `export -p` prints. */
function exportedVariables(listing: string): HostVariables {
  const variables: Record<string, string> = {};
  for (const [, name = '', quoted, escaped = ''] of listing.matchAll(EXPORT)) {
    variables[name] = quoted?.replace(/\\(.)/gs, '$1') ?? unescaped(escaped);
  }
  return variables;
}

/** Octal escapes stand for bytes, not characters. */
function unescaped(text: string): string {
  const bytes = Buffer.from(text)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/gs, (_, code) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
