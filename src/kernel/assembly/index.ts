// The kernel: all the work that touches every byte. ../exports.ts has the types by which the host calls it.
import { Bytes } from './bytes';
import { lengthOf, textOf } from './cells';
import { unquotable } from './spelling';

export { addValues } from './cells';
export { addStripes, endChecksum, newChecksum } from './checksum';
export { listDoubtfulCells, withUnequalKeys } from './compare';
export { deal } from './deal';
export { setBits, sieve } from './filter';
export { keysOf, partitionByHash } from './keys';
export { gather, merge } from './merge';
export { misfit, ordinalsOf, ranksOf } from './ordinals';
export { blocksOf, narrowBlocks, rowCount, writeRows } from './rows';
export { setSpelling } from './spelling';
export { cutRun, dealRecords, sortedRun } from './runs';
export * from './scanner';
export { interleave, sweepKeys } from './sweepKeys';
export { indexEntries, lookUp, pairCount, tableEntries } from './table';
export { tally } from './tally';

let keptUpTo: usize = 0;

/** All that has been made so far outlasts every reset. */
export function keepAll(): void {
  keptUpTo = heap.alloc(0);
}

/** Frees everything else at once. Nothing is freed sooner. */
export function reset(): void {
  heap.reset();
  if (keptUpTo === 0) return;
  // The allocator grows its last block in place, and leaves its bytes as they are.
  const first = heap.alloc(0);
  heap.realloc(first, keptUpTo - first);
}

/** Some of `bytes`, where they lie. */
export function partOf(bytes: Bytes, start: usize, end: usize): Bytes {
  const part = new Bytes(0);
  part.start = bytes.start + start;
  part.end = bytes.start + end;
  return part;
}

export function newBytes(capacity: usize): Bytes {
  return new Bytes(capacity);
}

export function extend(bytes: Bytes, extra: usize): usize {
  return bytes.extend(extra);
}

export function clear(bytes: Bytes): void {
  bytes.end = bytes.start;
}

/** The text of a cell that the last rows could not hold, if there was one. */
export function unquotableText(): Bytes {
  const length = unquotable === 0 ? 0 : lengthOf(unquotable);
  const text = new Bytes(length);
  if (length > 0) memory.copy(text.extend(length), textOf(unquotable), length);
  return text;
}
