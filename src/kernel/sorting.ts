// A sort key is two bytes for its partition and then the key's UTF-8. Outside the kernel it is a string with a
// character for each byte, so that it compares as its bytes do.
import type { Both } from '../join/sides';
import { BatchReader, recordAt } from './batch';
import type { Batch, Handle, Keys, Records } from './exports';
import type { Kernel } from './kernel';
import { countGroups, type GroupCounts } from './tally';
import { unpackTexts } from './texts';

export const PARTITION_BYTES = 2;
export const firstKeyOf = (partition: number): string => String.fromCharCode(partition >> 7, partition & 0x7f);
export const partitionOf = (sortKey: string): number => (sortKey.charCodeAt(0) << 7) | sortKey.charCodeAt(1);

export interface Sorted {
  keys: Buffer;
  records: Buffer;
  /** The first key, one for every so many bytes, and the last. */
  samples: string[];
}

/** `phase`, from 0 to 1, is how far into each interval the samples are taken. */
export function sort(kernel: Kernel, records: Records, keys: Keys, interval: number, phase: number): Sorted {
  const run = kernel.exports.sortedRun(records, keys, interval, phase * interval);
  const [sortedKeys, sortedRecords, samples] = kernel.fields(run, 3).map((bytes) => kernel.view(bytes));
  return { keys: sortedKeys!, records: sortedRecords!, samples: unpackTexts(samples!, 'latin1') };
}

/** Key groups in order. See assembly/merge.ts. */
export interface Merged {
  sizes: Uint32Array;
  counts: GroupCounts;
  keys: Buffer;
  keyBounds: Uint32Array;
  pieces: Both<Buffer>;
  /** With sweep keys: for each left record, how many right ones come before it, if there are any. */
  ends?: Uint32Array;
}

/** The keys of some slices, the left ones first, and where each slice ends. */
export interface SliceKeys {
  bytes: Handle;
  ends: Uint32Array;
  lefts: number;
  /** They are those of assembly/sweepKeys.ts. */
  areSwept?: boolean;
}

export function merge(kernel: Kernel, keys: SliceKeys, places: number): Merged {
  const groups = kernel.exports.merge(keys.bytes, kernel.load(keys.ends), keys.lefts);
  const ends = keys.areSwept ? kernel.exports.regroup(groups) : undefined;
  const [sizes, groupKeys, keyBounds, left, right] = kernel.fields(groups, 5);
  return {
    counts: countGroups(kernel, sizes!, places),
    sizes: kernel.numbers(sizes!),
    keys: kernel.view(groupKeys!),
    keyBounds: kernel.numbers(keyBounds!),
    pieces: { left: kernel.view(left!), right: kernel.view(right!) },
    ends: ends && kernel.numbers(ends),
  };
}

/** The pieces that take so many records of each slice in turn, from the slice `first` on. */
export function piecesOf(kernel: Kernel, counts: number[], first = 0): Handle {
  const pieces = kernel.exports.newBytes(4 * counts.length);
  counts.forEach((count, n) => kernel.exports.addPieces(pieces, first + n, count));
  return pieces;
}

const VALUE_NUMBERS = 2;
/** What comes before a record's cells in a run. A frame starts with their size. */
const ROW_AND_FRAME = 12;

/** An empty list, with room for so many. */
export const noRecords = (kernel: Kernel, room: number): Records =>
  kernel.exports.newBytes(4 * VALUE_NUMBERS * room) as Records;

export function recordsIn(kernel: Kernel, batch: Batch, count: number): Records {
  const records = noRecords(kernel, count);
  kernel.exports.addValues(records, batch);
  return records;
}

export const countOf = (kernel: Kernel, records: Records): number => kernel.lengthOf(records) / 4 / VALUE_NUMBERS;

/** Those of a list from one place up to another. */
export const someOf = (kernel: Kernel, records: Records, first: number, end: number): Records =>
  kernel.exports.partOf(records, 4 * VALUE_NUMBERS * first, 4 * VALUE_NUMBERS * end) as Records;

export function renumber(kernel: Kernel, records: Records, row: number): void {
  const values = kernel.numbers(records);
  for (let at = 1; at < values.length; at += VALUE_NUMBERS) values[at] = row;
}

/** One of a list, ready to be read. It is good until the kernel next runs. */
export function readRecord(kernel: Kernel, records: Records, n: number): { row: number; reader: BatchReader } {
  const [frame, row] = kernel.numbers(records).subarray(VALUE_NUMBERS * n);
  const reader = new BatchReader(recordAt(Buffer.from(kernel.exports.memory.buffer), frame!));
  reader.nextRecord();
  return { row: row!, reader };
}

/** The place of each of some records among those of its input. */
export function rowsOf(kernel: Kernel, records: Records): Uint32Array {
  const values = kernel.numbers(records);
  const rows = new Uint32Array(values.length / VALUE_NUMBERS);
  for (let n = 0; n < rows.length; n++) rows[n] = values[VALUE_NUMBERS * n + 1]!;
  return rows;
}

/** Where each of some records lies in the kernel's memory. */
export const framePlacesOf = (kernel: Kernel, records: Records): Uint32Array =>
  kernel.numbers(records).filter((_, at) => at % VALUE_NUMBERS === 0);

/** Where each of some records starts when they are written as a run has them, and then the end. */
export function recordOffsets(kernel: Kernel, records: Records): Uint32Array {
  const [values, memory] = [kernel.numbers(records), new DataView(kernel.exports.memory.buffer)];
  const offsets = new Uint32Array(values.length / VALUE_NUMBERS + 1);
  for (let n = 1; n < offsets.length; n++)
    offsets[n] = offsets[n - 1]! + ROW_AND_FRAME + memory.getUint32(values[VALUE_NUMBERS * (n - 1)]!, true);
  return offsets;
}

/** A copy of each of some records, as a batch of its own. */
export function framesOf(kernel: Kernel, records: Records): Buffer[] {
  const memory = Buffer.from(kernel.exports.memory.buffer);
  return Array.from(framePlacesOf(kernel, records), (frame) => Buffer.from(recordAt(memory, frame)));
}
