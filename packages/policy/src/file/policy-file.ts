import { type GateError, invalidInput } from '@shellgate/protocol/plain';
import type { Document, LineCounter } from 'yaml';

export interface PolicyFile {
  /** As written, less the keys that were left empty. */
  readonly content: Record<string, unknown>;
  /** An error that names the file, and the line of the setting at `path`. */
  fault(path: readonly PropertyKey[], message: string): GateError;
}

const LARGEST_FILE = 4 * 1024 * 1024;

/** Loaded on first use, since most users have no policy file. */
const yaml = (): typeof import('yaml') => require('yaml');

/** Reads YAML, and so JSON too. */
export function parsePolicyFile(name: string, text: string): PolicyFile {
  if (text.length > LARGEST_FILE) throw invalidInput(name, 'is over the limit of 4 MiB');
  if (text.includes('\0')) throw invalidInput(name, 'is not UTF-8 text; save it as UTF-8');
  // A failed export, or a file caught between being emptied and written, would silently drop every rule.
  if (text.trim() === '') throw invalidInput(name, 'is empty; write `version: 1` for the defaults');
  const { isMap, LineCounter } = yaml();
  const lineCounter = new LineCounter();
  const document = documentOf(name, text.replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' '), lineCounter);
  const at = (offset: number): string => `${name}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw invalidInput(at(error.pos[0]), error.message);
  if (document.contents && !isMap(document.contents))
    throw invalidInput(at(0), 'must hold settings, such as `profile: development`');

  let content: Record<string, unknown>;
  try {
    // `rules:` with nothing below it means none. A rule's own empty condition stays, as dropping it would widen the rule.
    content = Object.fromEntries(Object.entries(document.toJS() ?? {}).filter(([, value]) => value !== null));
  } catch (cause) {
    throw invalidInput(name, (cause as Error).message);
  }
  return {
    content,
    fault: (path, message) => invalidInput(`${at(offsetOf(document.contents, path))}: ${path.join('.')}`, message),
  };
}

function documentOf(name: string, text: string, lineCounter: LineCounter): Document.Parsed {
  try {
    return yaml().parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  } catch (error) {
    throw error instanceof RangeError ? invalidInput(name, 'is nested too deeply') : error;
  }
}

/** Of the deepest node on the path that exists. */
function offsetOf(node: unknown, [key, ...rest]: readonly PropertyKey[], fallback = 0): number {
  const { isMap, isNode, isScalar, isSeq } = yaml();
  const pair = isMap(node)
    ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
    : undefined;
  const child = isSeq(node) && typeof key === 'number' ? node.items[key] : pair?.value;
  const start = pair?.key ?? child;
  const offset = (isNode(start) ? start.range?.[0] : undefined) ?? fallback;
  return child ? offsetOf(child, rest, offset) : offset;
}
