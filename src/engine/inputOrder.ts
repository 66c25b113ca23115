// Input order takes a second sort, by where each record stood in its file. This is the mapper of that sort.
import { ByteArena } from '../tables/bytes';
import { Reducer, type RowsRequest } from './reduce';
import { SortBuffer } from './sorting/sortBuffer';
import type { SortedRun } from './sorting/sortedRun';
import { putNumber } from './sorting/sortKey';
import type { Toolkit } from './threads/operations';

/** A row has 32 bits. The key's first byte has room for the side too, so that the right records come last. */
const KEY_BYTES = 5;
const RIGHT_BIT = 0x40;

/** Encodes rows, to be sorted by their left record or, if they have none, their right one. */
export function reorder(toolkit: Toolkit, request: RowsRequest): SortedRun[] {
  const [key, row] = [new ByteArena(), new ByteArena()];
  const reducer = new Reducer(toolkit, request, row);
  const buffer = new SortBuffer(toolkit, 'left');
  for (key.length = KEY_BYTES; reducer.step(); row.length = 0) {
    const hasLeft = reducer.leftN >= 0;
    putNumber(key.data.buffer, 0, KEY_BYTES, (hasLeft ? reducer.left : reducer.right).row);
    if (!hasLeft) key.data.buffer[0]! |= RIGHT_BIT;
    reducer.encode();
    buffer.addWithKey(key, row.data.view, 0, row.length, 0, 0);
  }
  return buffer.finish();
}
