// A stable radix sort of keys, eight bytes a round. Keys that tie in a round go on to another.
import { commonLength, heap } from '../heap';
import { keyEnd, keyStart, REPEATS } from './entry';
import { wordAt } from './sortKey';

export const MOST_ITEMS = 1 << 18;
const ROUND_BYTES = 8;
/** The most that one pass sorts by. */
const DIGIT_BITS = 12;
/** So few are sorted sooner by insertion. */
const FEW = 64;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD = 64;
const SIGN = 1 << 31;

/** An item stands for an entry whose body is in the heap. It is known by where its numbers start. */
export const ITEM = { body: 0, shape: 1, line: 2, row: 3, numbers: 4 };

/** A place in the order has an item, and the two words of its key for this round. Places too are known by their start. */
export const PLACE = 4;
const HIGH = 1;
const LOW = 2;
/** A place's fourth number is its digit in this pass. */
export const DIGIT = 3;
const HALF = PLACE * MOST_ITEMS;

/** A function names those that it needs before its loop, or V8 does not see that they are constants. */
export const lists = {
  items: new Int32Array(ITEM.numbers * MOST_ITEMS),
  /** A pass moves places from one half to the other. */
  order: new Int32Array(2 * HALF),
  /** Where the next item with each digit goes. */
  targets: new Int32Array(1 << DIGIT_BITS),
  /** The start, end and depth of each stretch whose keys are equal up to that depth. */
  pending: new Int32Array((3 * MOST_ITEMS) / 2),
};

/** Sorts the first `count` places of the order, and flags the items that repeat a key. */
export function sortItems(count: number): void {
  lists.pending.set([0, PLACE * count, 0]);
  for (let top = 3; top > 0;) top = sortStretch(top - 3);
}

/** Sorts the stretch at the top of `pending`, and puts its ties there. Returns the new top. */
function sortStretch(top: number): number {
  const { pending } = lists;
  const start = pending[top]!;
  const end = pending[top + 1]!;
  const depth = pending[top + 2]! + sharedBytes(start, end, pending[top + 2]!);
  loadWords(start, end, depth);
  (end - start <= PLACE * FEW ? insertionSort : radixSort)(start, end);
  return findTies(start, end, depth + ROUND_BYTES, top);
}

/** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
function sharedBytes(start: number, end: number, depth: number): number {
  const { items, order } = lists;
  const first = keyStart(items[order[start]!]!, items[order[start]! + ITEM.shape]!) + depth;
  let shared = LOOKAHEAD;
  for (let place = start; place < end && shared > 0; place += PLACE) {
    const shape = items[order[place]! + ITEM.shape]!;
    const key = keyStart(items[order[place]!]!, shape);
    shared = commonLength(first, key + depth, Math.min(shared, keyEnd(heap.view, key, shape) - key - depth));
  }
  return shared;
}

function loadWords(start: number, end: number, depth: number): void {
  const { items, order } = lists;
  for (let place = start; place < end; place += PLACE) {
    const shape = items[order[place]! + ITEM.shape]!;
    const key = keyStart(items[order[place]!]!, shape);
    const last = keyEnd(heap.view, key, shape);
    order[place + HIGH] = wordAt(key + depth, last);
    order[place + LOW] = wordAt(key + depth + 4, last);
  }
}

function insertionSort(start: number, end: number): void {
  const { order } = lists;
  for (let next = start + PLACE; next < end; next += PLACE) {
    const item = order[next]!;
    const high = order[next + HIGH]!;
    const low = order[next + LOW]!;
    let before = next - PLACE;
    for (; before >= start && isAfter(order[before + HIGH]!, order[before + LOW]!, high, low); before -= PLACE) {
      put(order, before + PLACE, order[before]!, order[before + HIGH]!, order[before + LOW]!);
    }
    put(order, before + PLACE, item, high, low);
  }
}

const isAfter = (high: number, low: number, otherHigh: number, otherLow: number): boolean =>
  high === otherHigh ? (low ^ SIGN) > (otherLow ^ SIGN) : (high ^ SIGN) > (otherHigh ^ SIGN);

function put(order: Int32Array, place: number, item: number, high: number, low: number): void {
  order[place] = item;
  order[(place + HIGH) | 0] = high;
  order[(place + LOW) | 0] = low;
}

/** The lowest bits of one byte of a word, and above them some of the byte before it. */
interface Digit {
  word: number;
  shift: number;
  lowBits: number;
  highBits: number;
}

/** Sorts from the last byte to the first, by the bits that are not the same in all. Two decimal digits take one pass. */
function radixSort(start: number, end: number): void {
  const length = end - start;
  const mostBits = Math.min(DIGIT_BITS, Math.log2(length / PLACE));
  let from = start;
  for (const word of [LOW, HIGH]) {
    const differences = differencesIn(from + word, from + length);
    const bitsAt = (shift: number): number => (shift < 32 ? 32 - Math.clz32((differences >> shift) & 0xff) : 0);
    for (let shift = 0; shift < 32; shift += 8) {
      const digit = { word, shift, lowBits: bitsAt(shift), highBits: bitsAt(shift + 8) };
      if (digit.lowBits === 0) continue;
      if (digit.lowBits + digit.highBits > mostBits) digit.highBits = 0;
      else shift += 8;
      pass(digit, from, from + length);
      from ^= HALF;
    }
  }
  if (from !== start) lists.order.copyWithin(start, from, from + length);
}

function differencesIn(first: number, end: number): number {
  const { order } = lists;
  let differences = 0;
  for (let at = first; at < end; at += PLACE) differences |= order[at]! ^ order[first]!;
  return differences;
}

function pass({ word, shift, lowBits, highBits }: Digit, start: number, end: number): void {
  const values = 1 << (lowBits + highBits);
  lists.targets.fill(0, 0, values);
  countDigits(word, shift, lowBits, values - 1, start, end);
  setTargets(values, start ^ HALF);
  distribute(start, end);
}

function countDigits(word: number, shift: number, lowBits: number, mask: number, start: number, end: number): void {
  const { order, targets } = lists;
  const low = (1 << lowBits) - 1;
  for (let place = start; place < end; place += PLACE) {
    const bytes = order[(place + word) | 0]! >> shift;
    targets[(order[(place + DIGIT) | 0] = ((bytes & low) | ((bytes >> 8) << lowBits)) & mask)]! += PLACE;
  }
}

/** Turns the room that each digit needs into the place of the first item that has it. */
function setTargets(values: number, first: number): void {
  const { targets } = lists;
  for (let digit = 0, place = first; digit < values; digit++) {
    const room = targets[digit]!;
    targets[digit] = place;
    place += room;
  }
}

function distribute(start: number, end: number): void {
  const { order, targets } = lists;
  for (let from = start; from < end; from += PLACE) {
    const digit = order[(from + DIGIT) | 0]!;
    const to = targets[digit]!;
    targets[digit] = to + PLACE;
    put(order, to, order[from]!, order[(from + HIGH) | 0]!, order[(from + LOW) | 0]!);
  }
}

function findTies(start: number, end: number, depth: number, oldTop: number): number {
  const { items, order, pending } = lists;
  let top = oldTop;
  for (let first = start, place = start; first < end; first = place) {
    const high = order[first + HIGH]!;
    const low = order[first + LOW]!;
    const repeats = (low & 0xff) === 0 ? REPEATS : 0;
    while ((place += PLACE) < end && ((order[place + HIGH]! ^ high) | (order[place + LOW]! ^ low)) === 0) {
      items[order[place]! + ITEM.shape]! |= repeats;
    }
    if (place - first === PLACE || repeats !== 0) continue;
    pending[top++] = first;
    pending[top++] = place;
    pending[top++] = depth;
  }
  return top;
}
