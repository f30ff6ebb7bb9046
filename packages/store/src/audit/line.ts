import { hash as digest } from 'node:crypto';
import type { AuditEntry, AuditRecord } from '@shellgate/protocol';

/** The end of a chain: its last record's number and hash. */
export interface Tip {
  readonly seq: number;
  readonly hash: string;
}

export const EMPTY_CHAIN: Tip = { seq: 0, hash: '' };

const HASH_FIELD_LENGTH = ',"hash":""}'.length + 64;

/** The line that adds `entry` to a chain. The hash covers the text itself, so no canonical form is needed. */
export function seal(entry: AuditEntry, chain: string, tip: Tip, at: string): Tip & { readonly line: string } {
  const seq = tip.seq + 1;
  const fields = JSON.stringify(entry).slice(1, -1);
  const body = `{"v":1,"chain":"${chain}","seq":${seq},"at":"${at}",${fields},"prev":"${tip.hash}"`;
  const hash = digest('sha256', body);
  return { seq, hash, line: `${body},"hash":"${hash}"}\n` };
}

/** The record on a line, unless the line has changed since it was sealed. */
export function unseal(line: string): AuditRecord | undefined {
  const hash = digest('sha256', line.slice(0, -HASH_FIELD_LENGTH));
  return line.endsWith(`,"hash":"${hash}"}`) ? parseLine(line) : undefined;
}

export function parseLine(line: string): AuditRecord | undefined {
  try {
    const record = JSON.parse(line);
    return record?.v === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}
