import type { Side } from '../join/description';
import { hashKey, keyFromParts, reducerFor } from '../join/keys';
import type { ByteArena } from '../tables/bytes';
import { QUOTE, SPACE } from '../tables/delimited/characters';
import type { TextNotes } from '../tables/delimited/readText';
import type { RecordView } from '../tables/records';
import { readSplit, type RecordSink, type Split } from '../tables/split';
import { everyByte, hasByteBelow, hasNonAscii } from '../tables/words';
import { keyReader, type Keying, type KeyReader } from './keyReaders';
import { PARTITION_BYTES, type Origin } from './sorting/entry';
import type { SortBuffer } from './sorting/sortBuffer';
import type { SortedRun } from './sorting/sortedRun';

const SPACES = everyByte(SPACE);
const BACKSLASH = 0x5c;

export interface MapRequest {
  side: Side;
  mapper: number;
  split: Split;
  keying: Keying;
  reducers: number;
}

export interface MapOutput {
  runs: SortedRun[];
  records: number;
  notes?: TextNotes;
}

/** Records with no key go to one extra partition, which the last reducer takes after its own. */
export function partitionOf(key: Uint8Array, start: number, end: number, reducers: number): number {
  if (start === end) return reducers;
  return reducers === 1 ? 0 : reducerFor(hashKey(key, start, end), reducers);
}

/** Keys the records of one split, and sorts them by partition, then key, then input order. */
export function map(buffer: SortBuffer, { side, mapper, split, keying, reducers }: MapRequest): MapOutput {
  const origin = { mapper, row: 0, line: 0, hasNull: false };
  buffer.begin(side);
  const notes = readSplit(split, new Mapper(buffer, keyReader(keying), reducers, origin));
  return { runs: buffer.finish(), records: origin.row, notes };
}

class Mapper implements RecordSink {
  constructor(
    private readonly buffer: SortBuffer,
    private readonly reader: KeyReader,
    private readonly reducers: number,
    private readonly origin: Origin,
  ) {}

  add(record: RecordView, line: number): void {
    const { buffer, origin } = this;
    const { key } = buffer;
    if (!this.setPlainKey(record, key)) this.setComparedKey(record, key);
    key.data.view.setUint16(0, partitionOf(key.data.buffer, PARTITION_BYTES, key.length, this.reducers));
    origin.line = line;
    origin.hasNull = record.hasNull;
    buffer.add(origin, record.source.view, record.start, record.end);
    origin.row++;
  }

  /** Makes no string. It gives up on a key that is not already in its compared form. */
  private setPlainKey(record: RecordView, key: ByteArena): boolean {
    const { columns, plainIsCompared } = this.reader;
    const { view } = record.source;
    key.length = PARTITION_BYTES;
    for (let part = 0; part < columns.length; part++) {
      const start = record.startOf(columns[part]!);
      const end = record.startOf(columns[part]! + 1) - 1;
      if (!plainIsCompared || !isPlain(view, start, end)) return false;
      if (part > 0) key.appendByte(0);
      key.append(view, start, end);
    }
    return true;
  }

  private setComparedKey(record: RecordView, key: ByteArena): void {
    const { columns, parts } = this.reader;
    key.length = PARTITION_BYTES;
    key.appendText(keyFromParts(columns.map((column, part) => parts[part]!(record.cell(column)))));
  }
}

/** Printable ASCII with no space or quotes around it, which cannot be `\N`. */
function isPlain(cell: DataView, start: number, end: number): boolean {
  if (end === start) return false;
  const first = cell.getUint8(start);
  if (first === SPACE || first === QUOTE || first === BACKSLASH || cell.getUint8(end - 1) === SPACE) return false;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const word = cell.getInt32(at, true);
    if ((hasNonAscii(word) | hasByteBelow(word, SPACES)) !== 0) return false;
  }
  // Read as signed, a byte past ASCII is below a space too.
  for (; at < end; at++) if (cell.getInt8(at) < SPACE) return false;
  return true;
}
