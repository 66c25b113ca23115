import type { Side } from '../join/description';
import { hashKey, keyFromParts, reducerFor } from '../join/keys';
import { ByteArena, RecordView, type RecordBatch } from '../tables/records';
import { compareKeys, type KeyList } from './keyList';
import type { KeyReader } from './keyReaders';

/** What one mapper is given. */
export interface Split {
  /** The tag: all that a reducer has to tell the two inputs apart. */
  side: Side;
  batch: RecordBatch;
  /** How many records of its side came before it. */
  firstRow: number;
}

/** What one mapper makes: each record keyed and assigned a partition. The records themselves stay where they are. */
export interface MapOutput extends Split {
  keys: KeyList;
  partitions: Uint16Array;
  /** Record indexes by partition, then key, then input order. */
  sorted: Uint32Array;
}

/** Records with no key go to one extra partition, which the last reducer takes after its own. */
export function partitionOf({ bytes, bounds }: KeyList, index: number, reducers: number): number {
  const start = bounds[index]!;
  const end = bounds[index + 1]!;
  return start === end ? reducers : reducerFor(hashKey(bytes, start, end), reducers);
}

export function map(split: Split, reader: KeyReader, reducers: number): MapOutput {
  const keys = extractKeys(split.batch, reader);
  const count = split.batch.starts.length;
  const partitions = new Uint16Array(count);
  const sorted = new Uint32Array(count);
  for (let index = 0; index < count; index++) {
    partitions[index] = partitionOf(keys, index, reducers);
    sorted[index] = index;
  }
  sorted.sort((a, b) => partitions[a]! - partitions[b]! || compareKeys(keys, a, keys, b) || a - b);
  return { ...split, keys, partitions, sorted };
}

function extractKeys(batch: RecordBatch, { columns: keyColumns, parts, plainIsCompared }: KeyReader): KeyList {
  const record = new RecordView(Math.max(...keyColumns) + 1);
  const count = batch.starts.length;
  const arena = new ByteArena(8 * count);
  const bounds = new Uint32Array(count + 1);
  for (let index = 0; index < count; index++) {
    record.load(batch, index);
    if (plainIsCompared && keyColumns.every((column) => isPlain(record, column))) {
      for (const column of keyColumns) {
        if (arena.length > bounds[index]!) arena.appendByte(0);
        arena.append(record.bytes, record.starts[column]!, record.ends[column]!);
      }
    } else {
      arena.appendText(keyFromParts(keyColumns.map((column, part) => parts[part]!(record.cell(column)))));
    }
    bounds[index + 1] = arena.length;
  }
  return { bytes: arena.take(), bounds };
}

/** Visible ASCII with no backslash is already in its compared form, so no string need be made of it. */
function isPlain({ bytes, starts, ends }: RecordView, column: number): boolean {
  const start = starts[column]!;
  const end = ends[column]!;
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (byte <= 0x20 || byte >= 0x7f || byte === 0x5c) return false;
  }
  return end > start;
}
