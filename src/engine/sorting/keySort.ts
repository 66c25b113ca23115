// A stable radix sort of keys, eight bytes a round. Keys that tie in a round go on to another.
import { commonLength, heap } from '../heap';
import { keyEnd, keyStart, REPEATS } from './entry';
import { wordAt } from './sortKey';

export const MOST_ITEMS = 1 << 17;
const ROUND_BYTES = 8;
/** The most that one pass sorts by. */
const DIGIT_BITS = 12;

/** An item stands for an entry whose body is in the heap. Its numbers lie together, to be fetched together. */
export const ITEM = { body: 0, shape: 1, line: 2, row: 3, numbers: 4 };

/** A function names those that it needs before its loop, or V8 does not see that they are constants. */
export const lists = {
  items: new Int32Array(ITEM.numbers * MOST_ITEMS),
  /** The items in their order so far, and their two words for this round. A pass moves them to the other half. */
  order: new Int32Array(2 * MOST_ITEMS),
  highs: new Int32Array(2 * MOST_ITEMS),
  lows: new Int32Array(2 * MOST_ITEMS),
  /** Each item's digit in this pass, and where the next item with each digit goes. */
  digits: new Uint16Array(MOST_ITEMS),
  places: new Int32Array(1 << DIGIT_BITS),
  /** The start, end and depth of each stretch whose keys are equal up to that depth. */
  pending: new Int32Array((3 * MOST_ITEMS) / 2),
};

/** So few are sorted sooner by insertion. */
const FEW = 64;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD = 64;
const SIGN = 1 << 31;

/** Sorts the first `count` items of `order`, and flags those that repeat a key. */
export function sortItems(count: number): void {
  const { pending } = lists;
  pending.set([0, count, 0]);
  for (let top = 3; top > 0;) top = sortStretch(top - 3);
}

/** Sorts the stretch at the top of `pending`, and puts its ties there. Returns the new top. */
function sortStretch(top: number): number {
  const { pending } = lists;
  const start = pending[top]!;
  const end = pending[top + 1]!;
  const depth = pending[top + 2]! + sharedBytes(start, end, pending[top + 2]!);
  loadWords(start, end, depth);
  (end - start <= FEW ? insertionSort : radixSort)(start, end);
  return findTies(start, end, depth + ROUND_BYTES, top);
}

/** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
function sharedBytes(start: number, end: number, depth: number): number {
  const { items, order } = lists;
  const first = keyStart(items[order[start]!]!, items[order[start]! + ITEM.shape]!) + depth;
  let shared = LOOKAHEAD;
  for (let place = start; place < end && shared > 0; place++) {
    const shape = items[order[place]! + ITEM.shape]!;
    const key = keyStart(items[order[place]!]!, shape);
    shared = commonLength(first, key + depth, Math.min(shared, keyEnd(heap.view, key, shape) - key - depth));
  }
  return shared;
}

function loadWords(start: number, end: number, depth: number): void {
  const { items, order, highs, lows } = lists;
  for (let place = start; place < end; place++) {
    const shape = items[order[place]! + ITEM.shape]!;
    const key = keyStart(items[order[place]!]!, shape);
    const last = keyEnd(heap.view, key, shape);
    highs[place] = wordAt(key + depth, last);
    lows[place] = wordAt(key + depth + 4, last);
  }
}

function insertionSort(start: number, end: number): void {
  const { order, highs, lows } = lists;
  for (let next = start + 1; next < end; next++) {
    const item = order[next]!;
    const high = highs[next]!;
    const low = lows[next]!;
    let place = next;
    for (; place > start && isAfter(highs[place - 1]!, lows[place - 1]!, high, low); place--) {
      order[place] = order[place - 1]!;
      highs[place] = highs[place - 1]!;
      lows[place] = lows[place - 1]!;
    }
    order[place] = item;
    highs[place] = high;
    lows[place] = low;
  }
}

const isAfter = (high: number, low: number, otherHigh: number, otherLow: number): boolean =>
  high === otherHigh ? (low ^ SIGN) > (otherLow ^ SIGN) : (high ^ SIGN) > (otherHigh ^ SIGN);

/** Sorts from the last byte to the first, by the bits that are not the same in all. Two decimal digits take one pass. */
function radixSort(start: number, end: number): void {
  const { order, highs, lows } = lists;
  const count = end - start;
  let from = start;
  for (const words of [lows, highs]) {
    const differences = differencesIn(words, from, from + count);
    const bitsAt = (shift: number): number => (shift < 32 ? 32 - Math.clz32((differences >> shift) & 0xff) : 0);
    for (let shift = 0; shift < 32; shift += 8) {
      const digit = { shift, lowBits: bitsAt(shift), highBits: bitsAt(shift + 8) };
      if (digit.lowBits === 0) continue;
      if (digit.lowBits + digit.highBits > Math.min(DIGIT_BITS, Math.log2(count))) digit.highBits = 0;
      else shift += 8;
      pass(words, digit, from, from + count);
      from ^= MOST_ITEMS;
    }
  }
  if (from !== start) for (const list of [order, highs, lows]) list.copyWithin(start, from, from + count);
}

function differencesIn(words: Int32Array, start: number, end: number): number {
  let differences = 0;
  for (let place = start; place < end; place++) differences |= words[place]! ^ words[start]!;
  return differences;
}

/** The lowest bits of a word's byte, and above them some of the byte before it. */
interface Digit {
  shift: number;
  lowBits: number;
  highBits: number;
}

function pass(words: Int32Array, { shift, lowBits, highBits }: Digit, start: number, end: number): void {
  const { places } = lists;
  const values = 1 << (lowBits + highBits);
  places.fill(0, 0, values);
  countDigits(words, shift, lowBits, values - 1, start, end);
  placeDigits(values, start ^ MOST_ITEMS);
  distribute(start, end);
}

function countDigits(
  words: Int32Array,
  shift: number,
  lowBits: number,
  mask: number,
  start: number,
  end: number,
): void {
  const { digits, places } = lists;
  const low = (1 << lowBits) - 1;
  for (let place = start; place < end; place++) {
    const bytes = words[place]! >> shift;
    places[(digits[place - start] = ((bytes & low) | ((bytes >> 8) << lowBits)) & mask)]!++;
  }
}

/** Turns each digit's count into the place of the first item that has it. */
function placeDigits(values: number, first: number): void {
  const { places } = lists;
  for (let digit = 0, place = first; digit < values; digit++) {
    const count = places[digit]!;
    places[digit] = place;
    place += count;
  }
}

function distribute(start: number, end: number): void {
  const { order, highs, lows, digits, places } = lists;
  for (let from = start; from < end; from++) {
    const to = places[digits[from - start]!]!++;
    order[to] = order[from]!;
    highs[to] = highs[from]!;
    lows[to] = lows[from]!;
  }
}

function findTies(start: number, end: number, depth: number, oldTop: number): number {
  const { items, order, highs, lows, pending } = lists;
  let top = oldTop;
  for (let first = start, place = start; first < end; first = place) {
    const high = highs[first]!;
    const low = lows[first]!;
    const repeats = (low & 0xff) === 0 ? REPEATS : 0;
    while (++place < end && ((highs[place]! ^ high) | (lows[place]! ^ low)) === 0)
      items[order[place]! + ITEM.shape]! |= repeats;
    if (place - first === 1 || repeats !== 0) continue;
    pending[top++] = first;
    pending[top++] = place;
    pending[top++] = depth;
  }
  return top;
}
