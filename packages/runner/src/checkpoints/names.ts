// A file's name is bytes. One that is not UTF-8 is kept as text all the same: each high byte becomes a lone surrogate.
import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';

const ESCAPE_BASE = 0xdc00;
const ESCAPED = /([\udc80-\udcff])/u;

export function nameFrom(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE_BASE + byte)).join('');
}

/** The path as `node:fs` must be given it. */
export function onDisk(path: string): string | Buffer {
  if (!ESCAPED.test(path)) return path;
  const pieces = path.split(ESCAPED);
  return Buffer.concat(
    pieces.map((piece, index) => (index % 2 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece))),
  );
}

/** The path as valid text, with `\xE9` for a byte that is not UTF-8. */
export function printable(path: string): string {
  const hex = (escaped: string) => `\\x${(escaped.charCodeAt(0) - ESCAPE_BASE).toString(16).toUpperCase()}`;
  return ESCAPED.test(path) ? path.replace(new RegExp(ESCAPED, 'gu'), hex) : path;
}

export function namesIn(folder: string): string[] {
  const names = readdirSync(onDisk(folder));
  return names.some((name) => name.includes('\uFFFD')) ? readdirSync(onDisk(folder), 'buffer').map(nameFrom) : names;
}

/** The folders above a path, innermost first. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) parents.push(path.slice(0, end));
  return parents;
}
