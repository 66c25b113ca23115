// Input order takes a second sort, by where each record stood in its file. These are the mappers of that sort.
import { SIDES, type Side } from '../join/description';
import { isMatched } from '../join/joinTypes';
import { ByteArena, Bytes } from '../tables/bytes';
import { HeapBlocks, RecordCursor } from './recordCursor';
import { Reducer, type RowsRequest } from './reduce';
import { SegmentReader, type Segment } from './segment';
import { SortBuffer } from './sorting/sortBuffer';
import type { SortedRun } from './sorting/sortedRun';
import { putNumber } from './sorting/sortKey';
import type { Toolkit } from './threads/operations';

/** A row has 32 bits. The key's first byte has room for the side too, so that the right records come last. */
const KEY_BYTES = 5;
const RIGHT_BIT = 0x40;

/** Sorts values by their records' places. */
class PlaceSorter {
  readonly buffer: SortBuffer;
  private readonly key = new ByteArena();

  constructor(toolkit: Toolkit) {
    this.buffer = new SortBuffer(toolkit, 'left');
    this.key.length = KEY_BYTES;
  }

  add(side: Side, row: number, value: DataView, length: number): void {
    const { buffer } = this.key.data;
    putNumber(buffer, 0, KEY_BYTES, row);
    if (side === 'right') buffer[0]! |= RIGHT_BIT;
    this.buffer.addWithKey(this.key, value, 0, length, 0, 0);
  }
}

/** Encodes rows, to be sorted by their left record or, if they have none, their right one. */
export function reorder(toolkit: Toolkit, request: RowsRequest): SortedRun[] {
  const row = new ByteArena();
  const reducer = new Reducer(toolkit, request, row);
  const sorter = new PlaceSorter(toolkit);
  for (; reducer.step(); row.length = 0) {
    const side = reducer.leftN >= 0 ? 'left' : 'right';
    reducer.encode();
    sorter.add(side, reducer[side].row, row.data.view, row.length);
  }
  return sorter.buffer.finish();
}

export interface LocateRequest {
  segment: Segment;
  firstGroup: number;
}

/** A location is three Float64: a record's group, its place among its side's, and its partners. */
export const LOCATION_NUMBERS = 3;
/** What a right record has for partners. Those with a match are in the left records' rows, and get no location. */
export const RIGHT_ONLY = -1;

/** Says where each record went, so that rows in input order can be paged without making them all. */
export function locate(toolkit: Toolkit, { segment, firstGroup }: LocateRequest): SortedRun[] {
  const reader = new SegmentReader(toolkit.store, segment);
  const { places } = reader;
  const location = new Float64Array(LOCATION_NUMBERS);
  const { view, length } = new Bytes(new Uint8Array(location.buffer));
  const blocks = new HeapBlocks(toolkit.store, reader);
  const sorter = new PlaceSorter(toolkit);
  for (const side of SIDES) {
    const cursor = new RecordCursor(side, 0, blocks);
    for (let group = 0; group < segment.groups; group++) {
      const size = reader.size(group);
      const matched = isMatched(size);
      if (matched && side === 'right') continue;
      const partners = matched ? size.right : side === 'right' ? RIGHT_ONLY : 0;
      for (let n = 0, count = size[side]; n < count; n++) {
        cursor.moveTo(places, group, n);
        location[0] = firstGroup + group;
        location[1] = n;
        location[2] = partners;
        sorter.add(side, cursor.row, view, length);
      }
    }
  }
  return sorter.buffer.finish();
}
