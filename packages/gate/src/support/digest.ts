import { hash } from 'node:crypto';

/** A short stand-in for values that are compared but must not be stored, or are too long for a key. */
export function digest(...values: unknown[]): string {
  return hash('sha256', JSON.stringify(values), 'base64url');
}
