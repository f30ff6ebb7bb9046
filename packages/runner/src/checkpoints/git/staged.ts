// Git's index, as gitformat-index(5) describes it.
import { createHash } from 'node:crypto';
import { attempt } from '@shellgate/protocol/plain';

const [HEADER_BYTES, MODE_AT, ID_AT] = [12, 24, 40];
const [EXTENDED, NAME_LENGTH] = [0x4000, 0xfff];

/** A digest of the staged paths, modes and contents, without the times that git notes beside them. */
export function stagedDigest(index: Buffer): string | undefined {
  if (index.toString('latin1', 0, 4) !== 'DIRC') return undefined;
  // The file does not say whether its ids are SHA-1 or SHA-256.
  return attempt(() => digestOf(index, 20)) ?? attempt(() => digestOf(index, 32));
}

function digestOf(index: Buffer, idBytes: number): string {
  const isCompressed = index.readUInt32BE(4) === 4;
  let [position, length] = [HEADER_BYTES, 0];
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flags = index.readUInt16BE(position + ID_AT + idBytes);
    let name = position + ID_AT + idBytes + (flags & EXTENDED ? 4 : 2);
    let dropped = 0;
    for (let more = isCompressed; more; ) {
      const byte = index.readUInt8(name++);
      more = byte >= 0x80;
      dropped = more ? (dropped + (byte & 0x7f) + 1) << 7 : dropped + byte;
    }
    const end = index.indexOf(0, name);
    length = (isCompressed ? length - dropped : 0) + end - name;
    if (end < 0 || Math.min(length, NAME_LENGTH) !== (flags & NAME_LENGTH)) throw new Error('not an index');
    index.fill(0, position, position + MODE_AT).fill(0, position + MODE_AT + 4, position + ID_AT);
    position = isCompressed ? end + 1 : position + ((end - position + 8) & ~7);
  }
  // A split index has its entries elsewhere, and says where in its first extension.
  const isSplit = index.toString('latin1', position, position + 4) === 'link';
  return createHash('sha1')
    .update(index.subarray(0, isSplit ? -idBytes : position))
    .digest('hex');
}
