// A stable sort of entries by their words. Keys use few of the values that a byte can have, such as the ten digits.
// So each byte is first replaced by its rank among those in its place, which leaves far fewer bits to sort by.
import { scratch } from './arena';
import { STEP } from './bytes';
import { ENTRY, entryAt } from './entries';

/** For each of a word's bytes, the lowest first, and each of its values: whether it occurs, and what it then counts for. */
const SEEN = scratch(8 * 256);
const WORTH = scratch(8 * 256 * 8);

/** The most bits that one pass sorts by. More targets would not stay in the nearest cache. */
const DIGIT_BITS: u32 = 11;
/** Two tables, since a pass counts the digits of the next. */
const TABLE: usize = 4 << DIGIT_BITS;
const TABLES = scratch(2 * TABLE);

/** Equal words stay equal, and the others keep their order. `spare` has room for as many entries. */
export function radixSort(start: usize, end: usize, spare: usize): void {
  const length = end - start;
  noteBytes(start, end);
  const bits: u32 = 64 - u32(clz(rankBytes()));
  if (bits === 0) return;
  const mostBits: u32 = min(DIGIT_BITS, 32 - clz(u32(length / ENTRY)));
  const passes: u32 = (bits + mostBits - 1) / mostBits;
  const digitBits: u32 = (bits + passes - 1) / passes;
  const mask = (u32(1) << digitBits) - 1;

  let targets = TABLES;
  let from = start;
  memory.fill(targets, 0, 4 << digitBits);
  squeeze(start, end, targets, mask);
  for (let pass: u32 = 0; pass < passes; pass++) {
    const to = from === start ? spare : start;
    const next = targets === TABLES ? TABLES + TABLE : TABLES;
    memory.fill(next, 0, 4 << digitBits);
    placeTargets(targets, mask, to);
    distribute(from, from + length, targets, next, pass * digitBits, digitBits);
    from = to;
    targets = next;
  }
  if (from !== start) memory.copy(start, from, length);
}

/** The table is passed, here and to `worthOf`, since a global would be loaded again for each byte. */
function note(seen: usize, word: usize, place: usize): void {
  store<bool>(seen + load<u8>(word + place) + 256 * place, true);
}

function noteFour(seen: usize, word: usize, first: usize): void {
  note(seen, word, first);
  note(seen, word, first + 1);
  note(seen, word, first + 2);
  note(seen, word, first + 3);
}

function noteBytes(at: usize, end: usize): void {
  for (const seen = SEEN; at < end; at += ENTRY) {
    noteFour(seen, at, 0);
    noteFour(seen, at, 4);
  }
}

/** A word becomes a number whose digits are its bytes' ranks. Returns the highest that one can be, and forgets the bytes. */
function rankBytes(): u64 {
  let worth: u64 = 0;
  let unit: u64 = 1;
  for (let value: usize = 0; value < 8 * 256; value += STEP) {
    for (let seen = i8x16.bitmask(i8x16.neg(v128.load(SEEN + value))); seen !== 0; seen &= seen - 1) {
      store<u64>(WORTH + 8 * (value + ctz(seen)), worth);
      worth += unit;
    }
    v128.store(SEEN + value, i8x16.splat(0));
    if ((value + STEP) % 256 > 0) continue;
    unit = worth;
    worth = 0;
  }
  return unit - 1;
}

function worthOf(worths: usize, word: usize, place: usize): u64 {
  return load<u64>(worths + 8 * (256 * place + load<u8>(word + place)));
}

function worthOfFour(worths: usize, word: usize, first: usize): u64 {
  const low = worthOf(worths, word, first) + worthOf(worths, word, first + 1);
  return low + worthOf(worths, word, first + 2) + worthOf(worths, word, first + 3);
}

function count(table: usize, digit: u32): void {
  store<usize>(table + 4 * digit, load<usize>(table + 4 * digit) + ENTRY);
}

function squeeze(at: usize, end: usize, counts: usize, mask: u32): void {
  for (const worths = WORTH; at < end; at += ENTRY) {
    const word = worthOfFour(worths, at, 0) + worthOfFour(worths, at, 4);
    entryAt(at).word = word;
    count(counts, u32(word) & mask);
  }
}

/** Turns each digit's room into where its first entry goes. */
function placeTargets(targets: usize, lastDigit: u32, to: usize): void {
  for (let target = targets; target <= targets + 4 * lastDigit; target += 4) {
    const room = load<usize>(target);
    store<usize>(target, to);
    to += room;
  }
}

function distribute(at: usize, end: usize, targets: usize, nextCounts: usize, shift: u64, bits: u32): void {
  for (const mask = (u32(1) << bits) - 1; at < end; at += ENTRY) {
    const digits = u32(entryAt(at).word >> shift);
    const target = targets + 4 * (digits & mask);
    const place = load<usize>(target);
    v128.store(place, v128.load(at));
    store<usize>(target, place + ENTRY);
    count(nextCounts, (digits >> bits) & mask);
  }
}
