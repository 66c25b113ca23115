// The kernel: all the work that touches every byte. ../exports.ts has the types by which the host calls it.
import { Bytes, bytesAt } from './bytes';
import { endOf } from './records';
import { unquotable } from './spelling';

export { mark, reset, rewind } from './arena';
export { bind, pairGroups, usedBy } from './blocks';
export { addStripes, endChecksum, newChecksum } from './checksum';
export { hashColumns } from './columnHashes';
export { listDoubtfulCells, withUnequalKeys } from './compare';
export { deal } from './deal';
export { setBits, sieve } from './filter';
export { countVerdicts, keysOf, partitionByHash } from './keys';
export { addPieces, cursorsIn, gather, merge, slicesFor } from './merge';
export { misfit, ordinalsOf, ranksOf } from './ordinals';
export { addValues } from './records';
export { newWriter, writeBlocks } from './rows';
export { setSpelling } from './spelling';
export { cutRun, dealRecords, sortedRun } from './runs';
export * from './scanner';
export { countEach, joinRecords, pairCount, wantRows } from './streamed';
export { interleave, regroup, sweepKeys } from './sweepKeys';
export { firstRecords, groupKey, indexEntries, listGroups, newTable, tableEntries } from './table';
export { tally, zip } from './tally';

/** Some of `bytes`, where they lie. */
export function partOf(bytes: Bytes, start: usize, end: usize): Bytes {
  return bytesAt(bytes.start + start, bytes.start + end);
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
  return bytesAt(unquotable, unquotable === 0 ? 0 : endOf(unquotable));
}
