// What is sorted is an entry: its key's and its value's length as varints, its key, its origin, and its value.
import { Bytes, copyBytes, type ByteArena } from '../../tables/bytes';

/** A sort key is the partition in this many bytes, and then the key. */
export const PARTITION_BYTES = 2;
/** The mapper, and the row and line within its split. The row's lowest bit says whether the record holds a NULL. */
const ORIGIN_BYTES = 12;
const VARINT_BYTES = 5;

export interface Origin {
  mapper: number;
  row: number;
  line: number;
  hasNull: boolean;
}

/** Seven bits to a byte, lowest first. Returns where it ends. */
function putVarint(target: DataView, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >= 0x80; rest >>= 7) target.setUint8(at++, rest | 0x80);
  target.setUint8(at, rest);
  return at + 1;
}

/** Returns where the entry's key starts. */
export function appendEntry(
  arena: ByteArena,
  key: ByteArena,
  origin: Origin,
  value: DataView,
  start: number,
  end: number,
): number {
  arena.reserve(2 * VARINT_BYTES + key.length + ORIGIN_BYTES + end - start);
  const { view } = arena.data;
  const keyStart = putVarint(view, putVarint(view, arena.length, key.length), end - start);
  const at = copyBytes(key.data.view, 0, key.length, view, keyStart);
  view.setInt32(at, origin.mapper, true);
  view.setInt32(at + 4, (origin.row << 1) | (origin.hasNull ? 1 : 0), true);
  view.setInt32(at + 8, origin.line, true);
  arena.length = copyBytes(value, start, end, view, at + ORIGIN_BYTES);
  return keyStart;
}

/** Steps through entries that lie back to back. */
export class EntryReader implements Origin {
  source = new Bytes();
  start = 0;
  keyStart = 0;
  keyEnd = 0;
  end = 0;

  /** Reads the entry that starts where the last one ended. */
  next(): void {
    const { view } = this.source;
    let at = (this.start = this.end);
    let byte = view.getUint8(at++);
    let keyLength = byte & 0x7f;
    for (let shift = 7; byte >= 0x80; shift += 7) keyLength |= ((byte = view.getUint8(at++)) & 0x7f) << shift;
    byte = view.getUint8(at++);
    let valueLength = byte & 0x7f;
    for (let shift = 7; byte >= 0x80; shift += 7) valueLength |= ((byte = view.getUint8(at++)) & 0x7f) << shift;
    this.keyStart = at;
    this.keyEnd = at + keyLength;
    this.end = at + keyLength + ORIGIN_BYTES + valueLength;
  }

  get valueStart(): number {
    return this.keyEnd + ORIGIN_BYTES;
  }

  get mapper(): number {
    return this.source.view.getInt32(this.keyEnd, true);
  }

  get row(): number {
    return this.source.view.getInt32(this.keyEnd + 4, true) >> 1;
  }

  get hasNull(): boolean {
    return (this.source.view.getUint8(this.keyEnd + 4) & 1) === 1;
  }

  get line(): number {
    return this.source.view.getUint32(this.keyEnd + 8, true);
  }
}

/** The first three of `length` bytes as a number that sorts as they do. A key's origin makes it safe to read on. */
export function threeBytes(entries: DataView, at: number, length: number): number {
  const word = entries.getInt32(at) >>> 8;
  return length >= 3 ? word : word & ~(0xffffff >> (8 * Math.max(0, length)));
}
