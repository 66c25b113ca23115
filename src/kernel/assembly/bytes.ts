// Bytes are moved and compared a step of sixteen at a time, and searched a window of four steps at a time. So a loop
// may read and write past the end of its data, and every buffer has slack for that.
// It goes on by a constant where it can, so that the processor need not wait for one step to begin the next.
import { claim } from './arena';

export const STEP: usize = 16;
export const WINDOW: usize = 4 * STEP;
const SLACK = WINDOW + STEP;

export function allocate(length: usize): usize {
  return claim(length + SLACK);
}

/** A buffer that grows. It is what the host and the kernel hand each other. */
export class Bytes {
  start: usize;
  end: usize;
  private limit: usize;

  constructor(capacity: usize) {
    const start = allocate(capacity);
    this.start = start;
    this.end = start;
    this.limit = start + capacity;
  }

  get length(): usize {
    return this.end - this.start;
  }

  /** Makes room after `at`, up to where a loop has written. Returns where that place is now. */
  reserve(at: usize, extra: usize): usize {
    return at + extra <= this.limit ? at : this.grow(at - this.start, extra);
  }

  /** Adds this much, to be filled by the caller, and returns where it starts. */
  extend(extra: usize): usize {
    const at = this.reserve(this.end, extra);
    this.end = at + extra;
    return at;
  }

  push(value: u32): void {
    store<u32>(this.extend(4), value);
  }

  private grow(used: usize, extra: usize): usize {
    const capacity = max(used + extra, 2 * (this.limit - this.start));
    const start = allocate(capacity);
    memory.copy(start, this.start, used);
    this.end = start + this.length;
    this.start = start;
    this.limit = start + capacity;
    return start + used;
  }
}

/** Some bytes where they lie. They cannot grow. */
export function bytesAt(start: usize, end: usize): Bytes {
  const bytes = new Bytes(0);
  bytes.start = start;
  bytes.end = end;
  return bytes;
}

export function zeros(length: usize): usize {
  const start = allocate(length);
  memory.fill(start, 0, length);
  return start;
}

/** Returns where the copy ends. */
export function copy(to: usize, from: usize, length: usize): usize {
  v128.store(to, v128.load(from));
  if (length <= STEP) return to + length;
  let done = STEP;
  do v128.store(to + done, v128.load(from + done));
  while ((done += STEP) < length);
  return to + length;
}

/** The same, a window at a time. Most records take one, so that its end is easy to foresee. */
export function copyWindows(to: usize, from: usize, length: usize): usize {
  copyWindow(to, from);
  if (length <= WINDOW) return to + length;
  let done = WINDOW;
  do copyWindow(to + done, from + done);
  while ((done += WINDOW) < length);
  return to + length;
}

function copyWindow(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

/** The first lane of a comparison that is true, or 16 if none is. */
export function firstLane(lanes: v128): usize {
  return ctz(i8x16.bitmask(lanes) | (1 << 16));
}

function sameLanes(a: usize, b: usize): usize {
  return ctz(~i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b))));
}

/** How many bytes two stretches have in common at their start, up to `limit`. */
export function commonLength(a: usize, b: usize, limit: usize): usize {
  let same = sameLanes(a, b);
  if (same < STEP) return min(same, limit);
  let length: usize = 0;
  while (same === STEP && (length += STEP) < limit) same = sameLanes(a + length, b + length);
  return min(length + same, limit);
}

export function areEqual(a: usize, aLength: usize, b: usize, bLength: usize): bool {
  return aLength === bLength && commonLength(a, b, aLength) === aLength;
}

export function isBefore(a: usize, aLength: usize, b: usize, bLength: usize): bool {
  const shared = min(aLength, bLength);
  const same = commonLength(a, b, shared);
  return same === shared ? aLength < bLength : load<u8>(a + same) < load<u8>(b + same);
}
