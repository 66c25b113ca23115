import type { Side } from '../../join/description';
import { copyBytes, type ByteArena } from '../../tables/bytes';
import { claim, heap, release } from '../heap';
import type { Toolkit } from '../threads/operations';
import { HEADER, KEY_LENGTH_BYTES, recordEnd, SHORT_RECORD, shapeWithKeyApart } from './entry';
import { DIGIT, ITEM, lists, MOST_ITEMS, PLACE, sortItems } from './keySort';
import { RunWriter, type SortedRun } from './sortedRun';

/** About what sorting an entry takes besides its own bytes. */
const ITEM_BYTES = 32;
/** Room for bodies is claimed this much at a time. */
const CLAIM_BYTES = 64 * 1024;
/** So many entries are fetched from memory at once. */
const BATCH = 64 * PLACE;

/**
 * Gathers entries, and writes them out as a sorted run whenever it is full. Equal keys keep their order.
 * It takes the rest of the heap, so a task makes its other claims first.
 */
export class SortBuffer {
  /** How many entries it holds, and how many the runs before them do. */
  count = 0;
  written = 0;
  private readonly capacity: number = 0;
  private readonly runs: SortedRun[] = [];
  /** The bodies that it was given to keep. */
  private readonly start = claim(0);
  private end = 0;
  private claimedEnd = 0;
  private largestBody = SHORT_RECORD;

  constructor(
    private readonly toolkit: Toolkit,
    private readonly side: Side,
  ) {
    this.capacity = Math.min(MOST_ITEMS, Math.ceil(toolkit.plan.splitBytes / ITEM_BYTES));
  }

  /** How many entries may be added before `spillIfFull` is due. */
  get room(): number {
    return this.capacity - this.count;
  }

  /** Adds an entry whose body is in the heap, and will stay there. */
  addInPlace(body: number, shape: number, line: number): void {
    const { items, order } = lists;
    const item = (order[PLACE * this.count] = ITEM.numbers * this.count);
    items[item + ITEM.body] = body;
    items[item + ITEM.shape] = shape;
    items[item + ITEM.line] = line;
    items[item + ITEM.row] = this.count++;
  }

  /** Adds a record that holds its key where `shape` says. */
  add(record: DataView, start: number, end: number, shape: number, line: number): void {
    const body = this.keep(end - start);
    copyBytes(record, start, end, heap.view, body);
    this.addInPlace(body, shape, line);
    this.spillIfFull();
  }

  addWithKey(key: ByteArena, record: DataView, start: number, end: number, flags: number, line: number): void {
    const body = this.keep(end - start + KEY_LENGTH_BYTES + key.length);
    const at = copyBytes(record, start, end, heap.view, body);
    heap.view.setInt32(at, key.length, true);
    copyBytes(key.data.view, 0, key.length, heap.view, at + KEY_LENGTH_BYTES);
    this.addInPlace(body, shapeWithKeyApart(end - start) | flags, line);
    this.spillIfFull();
  }

  spillIfFull(): void {
    // With their keys, the records of a split take up to about twice its room.
    if (this.room === 0 || this.end - this.start >= 2 * this.toolkit.plan.splitBytes) this.spill();
  }

  finish(): SortedRun[] {
    if (this.count > 0) this.spill();
    return this.runs;
  }

  private keep(bytes: number): number {
    if (this.end + bytes > this.claimedEnd) {
      this.end = claim(bytes + CLAIM_BYTES);
      this.claimedEnd = this.end + bytes + CLAIM_BYTES;
    }
    this.largestBody = Math.max(this.largestBody, bytes);
    return (this.end += bytes) - bytes;
  }

  private spill(): void {
    const writer = new RunWriter(this.toolkit, this.side, HEADER.bytes + this.largestBody);
    sortItems(this.count);
    for (let place = 0, end = PLACE * this.count; place < end; writer.endBlock(place / end))
      place = fillBlock(writer, place, end);
    this.runs.push({ ...writer.finish(1), firstRow: this.written });
    this.written += this.count;
    this.count = this.end = this.claimedEnd = 0;
    this.largestBody = SHORT_RECORD;
    release(this.start);
  }
}

/** Returns the first place in the order that is left for the next block. */
function fillBlock(writer: RunWriter, first: number, end: number): number {
  const { items, order } = lists;
  let place = first;
  do {
    const item = order[place]!;
    if (place % BATCH === 0) touch(place, place + BATCH < end ? place + BATCH : end);
    writer.add(items[item]!, items[item + ITEM.shape]!, items[item + ITEM.row]!, items[item + ITEM.line]!);
  } while ((place += PLACE) < end && !writer.isBlockFull);
  return place;
}

/** Sorted entries lie far apart. Touching some in tight loops has the processor wait for many at once. */
function touch(start: number, end: number): void {
  const { bytes } = heap;
  const { items, order } = lists;
  // What is read is stored where it does no harm, so that the reads are not optimized away.
  for (let at = start; at < end; at = (at + PLACE) | 0) order[(at + DIGIT) | 0] = items[order[at]!]!;
  for (let at = start; at < end; at = (at + PLACE) | 0) {
    const body = order[(at + DIGIT) | 0]!;
    const last = recordEnd(body, items[(order[at]! + ITEM.shape) | 0]!);
    order[(at + DIGIT) | 0] = bytes[body]! | bytes[((body + last) | 0) >>> 1]! | bytes[last]!;
  }
}
