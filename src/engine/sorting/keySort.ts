// A stable radix sort of keys, four bytes a round. Keys that tie in a round go on to another.
import { commonLength, heap } from '../heap';
import { keyEnd, keyStart, REPEATS } from './entry';
import { wordAt } from './sortKey';

export const MOST_ITEMS = 1 << 17;

/** An item stands for an entry whose body is in the heap. It is known by where its numbers start in `items`. */
export const ITEM = { body: 0, shape: 1, line: 2, numbers: 3 };
export const items = new Int32Array(ITEM.numbers * MOST_ITEMS);

/** The items in their order so far, and their words for this round. A pass moves both to the other half. */
export const order = new Int32Array(2 * MOST_ITEMS);
const words = new Int32Array(2 * MOST_ITEMS);
const places = new Int32Array(256);

/** The start, end and depth of each stretch whose keys are equal up to that depth. */
const pending = new Int32Array((3 * MOST_ITEMS) / 2);

/** So few are sorted sooner by insertion. */
const FEW = 40;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD = 64;
const SIGN = 1 << 31;

/** Puts the first `count` items in `order`, and flags those that repeat a key. */
export function sortItems(count: number): void {
  for (let place = 0; place < count; place++) order[place] = ITEM.numbers * place;
  pending.set([0, count, 0]);
  for (let top = 3; top > 0;) top = sortStretch(top - 3);
}

/** Sorts the stretch at the top of `pending`, and puts its ties there. Returns the new top. */
function sortStretch(top: number): number {
  const start = pending[top]!;
  const end = pending[top + 1]!;
  const depth = pending[top + 2]! + sharedBytes(start, end, pending[top + 2]!);
  const differences = loadWords(start, end, depth);
  if (end - start <= FEW) insertionSort(start, end);
  else radixSort(start, end, differences);
  return findTies(start, end, depth + 4, top);
}

/** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
function sharedBytes(start: number, end: number, depth: number): number {
  const first = keyStart(items[order[start]!]!, items[order[start]! + ITEM.shape]!) + depth;
  let shared = LOOKAHEAD;
  for (let place = start; place < end && shared > 0; place++) {
    const shape = items[order[place]! + ITEM.shape]!;
    const key = keyStart(items[order[place]!]!, shape);
    shared = commonLength(first, key + depth, Math.min(shared, keyEnd(heap.view, key, shape) - key - depth));
  }
  return shared;
}

/** Returns the bits in which any two of the words differ. */
function loadWords(start: number, end: number, depth: number): number {
  let inAny = 0;
  let inAll = -1;
  for (let place = start; place < end; place++) {
    const shape = items[order[place]! + ITEM.shape]!;
    const key = keyStart(items[order[place]!]!, shape);
    const word = (words[place] = wordAt(key + depth, keyEnd(heap.view, key, shape)));
    inAny |= word;
    inAll &= word;
  }
  return inAny ^ inAll;
}

function insertionSort(start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const word = words[next]!;
    const item = order[next]!;
    let place = next;
    for (; place > start && (words[place - 1]! ^ SIGN) > (word ^ SIGN); place--) {
      words[place] = words[place - 1]!;
      order[place] = order[place - 1]!;
    }
    words[place] = word;
    order[place] = item;
  }
}

function radixSort(start: number, end: number, differences: number): void {
  const count = end - start;
  let from = start;
  for (let shift = 0; shift < 32; shift += 8) {
    if (((differences >> shift) & 0xff) === 0) continue;
    places.fill(0);
    countBytes(from, from + count, shift);
    placeBytes(from ^ MOST_ITEMS);
    distribute(from, from + count, shift);
    from ^= MOST_ITEMS;
  }
  words.copyWithin(start, from, from + count);
  order.copyWithin(start, from, from + count);
}

function countBytes(start: number, end: number, shift: number): void {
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

function distribute(start: number, end: number, shift: number): void {
  for (let from = start; from < end; from++) {
    const word = words[from]!;
    const to = places[(word >> shift) & 0xff]!++;
    words[to] = word;
    order[to] = order[from]!;
  }
}

function findTies(start: number, end: number, depth: number, oldTop: number): number {
  let top = oldTop;
  for (let first = start, place = start; first < end; first = place) {
    const word = words[first]!;
    const repeats = (word & 0xff) === 0 ? REPEATS : 0;
    while (++place < end && words[place] === word) items[order[place]! + ITEM.shape]! |= repeats;
    if (repeats !== 0 || place - first === 1) continue;
    pending[top++] = first;
    pending[top++] = place;
    pending[top++] = depth;
  }
  return top;
}
