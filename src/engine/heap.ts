// A thread's hot loops work in one buffer, by offset. While it is never replaced, V8 compiles its address and length
// into the code, and an access needs no check but one comparison. Nothing in it outlasts a task.
import { MIB } from '../join/limits';
import { Bytes } from '../tables/bytes';

/** Enough for any task but one with huge records. Only the pages that are touched take memory. */
const FIRST_BYTES = 24 * MIB;
/** Loops take several bytes a turn, so they may read and write this far past the end of their data. */
export const OVERRUN = 32;

function viewsOf(memory: ArrayBuffer) {
  const data = new Bytes(new Uint8Array(memory));
  return { data, bytes: data.buffer, view: data.view, ints: new Int32Array(memory) };
}

export const heap = viewsOf(new ArrayBuffer(FIRST_BYTES));

let top = 0;

/** Takes room, and says where it starts. The heap's views may be new afterwards. */
export function claim(bytes: number): number {
  const start = top;
  top += (bytes + OVERRUN + 3) & ~3;
  if (top > heap.bytes.length) {
    const { bytes: old } = heap;
    Object.assign(heap, viewsOf(new ArrayBuffer(top + FIRST_BYTES)));
    old.copy(heap.bytes, 0, 0, start);
  }
  return start;
}

/** Gives back a claim, and all the later ones. */
export function release(start: number): void {
  top = start;
}

/** For short stretches a loop beats the cost of a native call. Returns where the copy ends, though it overruns. */
export function copy(start: number, end: number, target: number): number {
  const { view } = heap;
  let from = start;
  let to = target;
  // A float moves eight bytes, and keeps every bit unless it is a NaN. `| 0` spares V8 a check for overflow.
  for (; ((end - from) | 0) > 16; from = (from + 16) | 0, to = (to + 16) | 0) {
    const first = view.getFloat64(from, true);
    const second = view.getFloat64((from + 8) | 0, true);
    if (first !== first || second !== second) break;
    view.setFloat64(to, first, true);
    view.setFloat64((to + 8) | 0, second, true);
  }
  for (; from < end; from = (from + 16) | 0, to = (to + 16) | 0) {
    view.setInt32(to, view.getInt32(from, true), true);
    view.setInt32((to + 4) | 0, view.getInt32((from + 4) | 0, true), true);
    view.setInt32((to + 8) | 0, view.getInt32((from + 8) | 0, true), true);
    view.setInt32((to + 12) | 0, view.getInt32((from + 12) | 0, true), true);
  }
  return (target + end - start) | 0;
}

/** How many bytes two stretches have in common at their start, up to `limit`. */
export function commonLength(a: number, b: number, limit: number): number {
  const { view } = heap;
  let length = 0;
  let difference = 0;
  for (; difference === 0 && length < limit; length = (length + 4) | 0) {
    difference = view.getInt32((a + length) | 0) ^ view.getInt32((b + length) | 0);
  }
  return Math.min(limit, length - 4 + (Math.clz32(difference) >> 3));
}

/** Compares as unsigned bytes. */
export function compare(a: number, aEnd: number, b: number, bEnd: number): number {
  const longer = aEnd - a - (bEnd - b);
  const shared = Math.min(aEnd - a, bEnd - b);
  const same = commonLength(a, b, shared);
  const larger = heap.bytes[a + same]! - heap.bytes[b + same]!;
  return same < shared ? larger : longer;
}

const CACHE_LINE = 64;
const AHEAD_BITS = 9;
/** Written, so that the reads of `readAhead` are not optimized away. */
const sink = new Int32Array(1);

/**
 * For one of many streams, which has just moved from `last` to `next`. The processor cannot foresee so many,
 * so now and then this reads several cache lines ahead, and waits for them all at once.
 */
export function readAhead(last: number, next: number): void {
  if ((last ^ next) >> AHEAD_BITS === 0) return;
  const { bytes } = heap;
  const end = Math.min(next + (1 << AHEAD_BITS) + CACHE_LINE, bytes.length) | 0;
  let all = 0;
  for (let at = next; at < end; at = (at + CACHE_LINE) | 0) all |= bytes[at]!;
  sink[0] = all;
}
