// Input order takes a second sort, by where each record stood in its file. These are the mappers of that sort.
import { SIDES } from '../join/description';
import { isMatched } from '../join/joinTypes';
import { ByteArena, Bytes } from '../tables/bytes';
import { Reducer, type RowsRequest } from './reduce';
import { RecordCursor, SegmentReader, type Segment } from './segment';
import { PARTITION_BYTES } from './sorting/entry';
import type { SortBuffer } from './sorting/sortBuffer';
import type { SortedRun } from './sorting/sortedRun';
import type { Toolkit } from './threads/operations';

const NO_ORIGIN = { mapper: 0, row: 0, line: 0, hasNull: false };

/** Adds a value under a record's place. Left mappers have the lower numbers, so the right records come last. */
function addAt({ entry }: RecordCursor, buffer: SortBuffer, value: DataView, length: number): void {
  const { view } = buffer.key.data;
  view.setUint16(0, 0);
  view.setUint32(PARTITION_BYTES, entry.mapper);
  view.setUint32(PARTITION_BYTES + 4, entry.row);
  buffer.key.length = PARTITION_BYTES + 8;
  buffer.add(NO_ORIGIN, value, 0, length);
}

/** Encodes rows, to be sorted by their left record or, if they have none, their right one. */
export function reorder(toolkit: Toolkit, request: RowsRequest): SortedRun[] {
  const { sortBuffer } = toolkit;
  const row = new ByteArena();
  const reducer = new Reducer(toolkit, request, row);
  sortBuffer.begin('left');
  for (; reducer.writeRow(); row.length = 0) {
    addAt(reducer.leftN >= 0 ? reducer.left : reducer.right, sortBuffer, row.data.view, row.length);
  }
  return sortBuffer.finish();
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
export function locate({ store, blocks, sortBuffer }: Toolkit, { segment, firstGroup }: LocateRequest): SortedRun[] {
  const reader = new SegmentReader(store, segment);
  const { places } = reader;
  const location = new Float64Array(LOCATION_NUMBERS);
  const { view, length } = new Bytes(new Uint8Array(location.buffer));
  sortBuffer.begin('left');
  for (const side of SIDES) {
    const cursor = new RecordCursor(side, 0, blocks);
    for (let group = 0; group < segment.groups; group++) {
      const size = reader.size(group);
      const matched = isMatched(size);
      if (matched && side === 'right') continue;
      const partners = matched ? size.right : side === 'right' ? RIGHT_ONLY : 0;
      for (let n = 0, count = size[side]; n < count; n++) {
        cursor.load(places, group, n);
        location[0] = firstGroup + group;
        location[1] = n;
        location[2] = partners;
        addAt(cursor, sortBuffer, view, length);
      }
    }
  }
  return sortBuffer.finish();
}
