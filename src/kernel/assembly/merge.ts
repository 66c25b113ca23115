// Merging moves no record. It notes the order in which to take them from the runs' slices, as pieces:
// a piece is a slice, and how many of its next records follow.
import { Bytes, bytesAt, commonLength, copy, zeros } from './bytes';
import { cellsEnd, VALUE, valueAt } from './records';
import { lengthOf, textOf } from './texts';
import { PARTITION_BYTES } from './keys';
import { countOf, nextKey, ROW } from './runs';
import { addEntry, ENTRY, entryAt, isFirstOfKey } from './entries';
import { sort } from './sort';

/** A piece is 32 bits: the slice, and below it the count. More records than that make several pieces. */
const PIECE: usize = 4;
const COUNT_BITS: u32 = 10;
const MOST_IN_PIECE: u32 = (1 << COUNT_BITS) - 1;

export class Groups {
  constructor(
    /** Each group's left and right count. */
    public sizes: Bytes,
    /** The keys back to back, and the bounds between them. */
    public keys: Bytes,
    public keyBounds: Bytes,
    readonly leftPieces: Bytes,
    readonly rightPieces: Bytes,
  ) {}
}

/**
 * Merges the keys of some slices, which lie one after another and end where `ends` says. The left ones come first.
 * Sorting them together takes as long for five hundred slices as for two, and leaves equal keys in their slices' order.
 */
export function merge(keys: Bytes, ends: Bytes, leftSlices: u32): Groups {
  const entries = new Bytes(4 * keys.length);
  let shared = lengthOf(keys.start);
  for (let slice: u32 = 0, key = keys.start; key < keys.end; slice++) {
    const first = key;
    key = addKeys(entries, key, keys.start + load<u32>(ends.start + 4 * slice), slice);
    // A slice is sorted, so what its first key and its last start with, all of its keys do.
    shared = sharedWith(keys.start, entryAt(entries.end - ENTRY).key, sharedWith(keys.start, first, shared));
  }
  sort(entries, shared);

  const count = entries.length / ENTRY;
  const pieces = new Bytes(count * PIECE);
  const groups = new Groups(
    new Bytes(8 * count),
    new Bytes(keys.length),
    new Bytes(4 * count + 4),
    pieces,
    new Bytes(count * PIECE),
  );
  groups.keyBounds.push(0);
  addGroups(groups, entries.start, entries.end, leftSlices);
  return groups;
}

function sharedWith(key: usize, other: usize, most: usize): usize {
  return commonLength(textOf(key), textOf(other), min(most, lengthOf(other)));
}

/** An entry's value is a piece, whose count is 0 if there are too many for one. */
function addKeys(entries: Bytes, key: usize, end: usize, slice: u32): usize {
  for (; key < end; key = nextKey(key))
    addEntry(entries, key, (slice << COUNT_BITS) | select(countOf(key), 0, countOf(key) <= MOST_IN_PIECE));
  return key;
}

function addGroups(groups: Groups, at: usize, end: usize, leftSlices: u32): void {
  let sizes: usize = 0;
  for (; at < end; at += ENTRY) {
    const entry = entryAt(at);
    if (isFirstOfKey(at)) {
      store<u64>((sizes = groups.sizes.extend(8)), 0);
      const key = entry.key;
      groups.keys.end = copy(groups.keys.end, textOf(key) + PARTITION_BYTES, lengthOf(key) - PARTITION_BYTES);
      groups.keyBounds.push(u32(groups.keys.length));
    }
    const piece = u32(entry.value);
    const isRight = piece >> COUNT_BITS >= leftSlices;
    const pieces = select(groups.rightPieces, groups.leftPieces, isRight);
    let count = piece & MOST_IN_PIECE;
    if (count > 0) pieces.push(piece);
    else addPieces(pieces, piece >> COUNT_BITS, (count = countOf(entry.key)));
    store<u32>(sizes + 4 * u32(isRight), load<u32>(sizes + 4 * u32(isRight)) + count);
  }
}

/** Adds so many of a slice's records. */
export function addPieces(pieces: Bytes, slice: u32, count: u32): void {
  for (; count > 0; count -= min(count, MOST_IN_PIECE)) pieces.push((slice << COUNT_BITS) | min(count, MOST_IN_PIECE));
}

/** In order, those of so many slices that have any of the records from one place in the merged order up to another. */
export function slicesFor(pieces: Bytes, slices: u32, from: u32, to: u32): Bytes {
  const isUsed = zeros(slices);
  for (let next = pieces.start, place: u32 = 0; place < to; next += PIECE) {
    place += load<u32>(next) & MOST_IN_PIECE;
    if (place > from) store<bool>(isUsed + (load<u32>(next) >> COUNT_BITS), true);
  }
  const used = new Bytes(4 * slices);
  for (let slice: u32 = 0; slice < slices; slice++) if (load<bool>(isUsed + slice)) used.push(slice);
  return used;
}

/** How far the merged order has come through one slice. */
@unmanaged
class Cursor {
  /** Its next record, or 0 if it was not fetched. */
  at!: usize;
  firstRow!: u32;
}

function cursorOf(cursors: Bytes, piece: u32): Cursor {
  return changetype<Cursor>(cursors.start + (piece >> COUNT_BITS) * offsetof<Cursor>());
}

/** `records` has the `used` slices one after another, and they end where `ends` says. */
export function cursorsIn(records: Bytes, used: Bytes, ends: Bytes, firstRows: Bytes): Bytes {
  const length = (firstRows.length / 4) * offsetof<Cursor>();
  const start = zeros(length);
  for (let n: usize = 0, at = records.start; n < used.length; at = records.start + load<u32>(ends.start + n), n += 4) {
    const slice = load<u32>(used.start + n);
    const cursor = changetype<Cursor>(start + slice * offsetof<Cursor>());
    cursor.at = at;
    cursor.firstRow = load<u32>(firstRows.start + 4 * slice);
  }
  return bytesAt(start, start + length);
}

/** Lists the records from one place in the merged order up to another. */
export function gather(pieces: Bytes, cursors: Bytes, from: u32, to: u32): Bytes {
  const values = new Bytes((to - from) * VALUE);
  let out = values.extend((to - from) * VALUE);
  for (let next = pieces.start, place: u32 = 0; place < to; next += PIECE) {
    const cursor = cursorOf(cursors, load<u32>(next));
    const end = min(place + (load<u32>(next) & MOST_IN_PIECE), to);
    let record = cursor.at;
    if (record === 0) place = end;
    for (; place < end; place++, record = cellsEnd(record + ROW)) {
      if (place < from) continue;
      valueAt(out).frame = record + ROW;
      valueAt(out).row = cursor.firstRow + load<u32>(record);
      out += VALUE;
    }
    cursor.at = record;
  }
  return values;
}
