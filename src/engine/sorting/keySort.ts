// A stable radix sort of keys, eight bytes a round. Keys that tie in a round go on to another.
import { commonLength, heap } from '../heap';
import { keyEnd, keyStart, REPEATS } from './entry';
import { wordAt } from './sortKey';

export const MOST_ITEMS = 1 << 17;

/** For each item that is to be sorted: where its body is in the heap, and its shape. */
export const bodies = new Int32Array(MOST_ITEMS);
export const shapes = new Int32Array(MOST_ITEMS);

/** The items in their order so far, and their two words for this round. A pass moves them to the other half. */
export const order = new Int32Array(2 * MOST_ITEMS);
const highs = new Int32Array(2 * MOST_ITEMS);
const lows = new Int32Array(2 * MOST_ITEMS);
const places = new Int32Array(256);

/** The start, end and depth of each stretch whose keys are equal up to that depth. */
const pending = new Int32Array((3 * MOST_ITEMS) / 2);

const ROUND_BYTES = 8;
/** So few are sorted sooner by insertion. */
const FEW = 64;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD = 64;
const SIGN = 1 << 31;

/** Sorts the first `count` items of `order`, and flags those that repeat a key. */
export function sortItems(count: number): void {
  pending.set([0, count, 0]);
  for (let top = 3; top > 0;) top = sortStretch(top - 3);
}

/** Sorts the stretch at the top of `pending`, and puts its ties there. Returns the new top. */
function sortStretch(top: number): number {
  const start = pending[top]!;
  const end = pending[top + 1]!;
  const depth = pending[top + 2]! + sharedBytes(start, end, pending[top + 2]!);
  loadWords(start, end, depth);
  (end - start <= FEW ? insertionSort : radixSort)(start, end);
  return findTies(start, end, depth + ROUND_BYTES, top);
}

/** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
function sharedBytes(start: number, end: number, depth: number): number {
  const first = keyStart(bodies[order[start]!]!, shapes[order[start]!]!) + depth;
  let shared = LOOKAHEAD;
  for (let place = start; place < end && shared > 0; place++) {
    const shape = shapes[order[place]!]!;
    const key = keyStart(bodies[order[place]!]!, shape);
    shared = commonLength(first, key + depth, Math.min(shared, keyEnd(heap.view, key, shape) - key - depth));
  }
  return shared;
}

function loadWords(start: number, end: number, depth: number): void {
  for (let place = start; place < end; place++) {
    const shape = shapes[order[place]!]!;
    const key = keyStart(bodies[order[place]!]!, shape);
    const last = keyEnd(heap.view, key, shape);
    highs[place] = wordAt(key + depth, last);
    lows[place] = wordAt(key + depth + 4, last);
  }
}

function insertionSort(start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const item = order[next]!;
    const high = highs[next]!;
    const low = lows[next]!;
    let place = next;
    for (; place > start && isAfter(place - 1, high, low); place--) move(place - 1, place);
    order[place] = item;
    highs[place] = high;
    lows[place] = low;
  }
}

const isAfter = (place: number, high: number, low: number): boolean =>
  highs[place] === high ? (lows[place]! ^ SIGN) > (low ^ SIGN) : (highs[place]! ^ SIGN) > (high ^ SIGN);

function move(from: number, to: number): void {
  order[to] = order[from]!;
  highs[to] = highs[from]!;
  lows[to] = lows[from]!;
}

/** A pass for each byte that is not the same in all, from the last to the first. */
function radixSort(start: number, end: number): void {
  const count = end - start;
  let from = start;
  for (let byte = ROUND_BYTES - 1; byte >= 0; byte--) {
    const words = byte < 4 ? highs : lows;
    const shift = 8 * (3 - (byte & 3));
    if (isConstant(words, shift, from, from + count)) continue;
    places.fill(0);
    countBytes(words, shift, from, from + count);
    placeBytes(from ^ MOST_ITEMS);
    distribute(words, shift, from, from + count);
    from ^= MOST_ITEMS;
  }
  if (from !== start) for (const list of [order, highs, lows]) list.copyWithin(start, from, from + count);
}

function isConstant(words: Int32Array, shift: number, start: number, end: number): boolean {
  for (let place = start; place < end; place++)
    if ((((words[place]! ^ words[start]!) >> shift) & 0xff) !== 0) return false;
  return true;
}

function countBytes(words: Int32Array, shift: number, start: number, end: number): void {
  for (let place = start; place < end; place++) places[(words[place]! >> shift) & 0xff]!++;
}

/** Turns each byte's count into the place of the first word that has it. */
function placeBytes(first: number): void {
  for (let byte = 0, place = first; byte < 256; byte++) {
    const count = places[byte]!;
    places[byte] = place;
    place += count;
  }
}

function distribute(words: Int32Array, shift: number, start: number, end: number): void {
  for (let from = start; from < end; from++) move(from, places[(words[from]! >> shift) & 0xff]!++);
}

function findTies(start: number, end: number, depth: number, oldTop: number): number {
  let top = oldTop;
  for (let first = start, place = start; first < end; first = place) {
    const high = highs[first]!;
    const low = lows[first]!;
    const repeats = (low & 0xff) === 0 ? REPEATS : 0;
    while (++place < end && ((highs[place]! ^ high) | (lows[place]! ^ low)) === 0) shapes[order[place]!]! |= repeats;
    if (place - first === 1 || repeats !== 0) continue;
    pending[top++] = first;
    pending[top++] = place;
    pending[top++] = depth;
  }
  return top;
}
