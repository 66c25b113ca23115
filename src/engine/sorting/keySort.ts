import { endianness } from 'node:os';
import { commonLength } from '../../tables/bytes';
import { threeBytes } from './entry';

/** An index has 16 bits. */
export const MOST_KEYS = 1 << 16;
const INDEX = MOST_KEYS - 1;
const CODE_BYTES = 6;
/** So few are sorted sooner than a native sort is set up. */
const FEW = 8;
/** How far a common prefix is followed at a time, since the last key may make the effort vain. */
const LOOKAHEAD = 64;
const HIGH = endianness() === 'LE' ? 1 : 0;
const LOW = 1 - HIGH;

/**
 * A stable sort of keys, six bytes at a time. Each round puts those bytes above the key's index in a 64-bit number,
 * and has the numbers sorted natively, which never looks at an entry. Ties go to another round.
 */
export class KeySort {
  /** Where each key lies. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  private readonly numbers: BigUint64Array;
  private readonly halves: Uint32Array;

  constructor(capacity: number) {
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.numbers = new BigUint64Array(capacity);
    this.halves = new Uint32Array(this.numbers.buffer);
  }

  /** The key that stands at a place in the order. */
  indexAt(place: number): number {
    return this.halves[2 * place + LOW]! & INDEX;
  }

  sort(keys: DataView, count: number): void {
    this.number(count);
    // The start, end and depth of each stretch whose keys are equal up to that depth.
    const pending = [0, count, 0];
    while (pending.length > 0) this.sortStretch(keys, pending);
  }

  private number(count: number): void {
    for (let index = 0; index < count; index++) this.halves[2 * index + LOW] = index;
  }

  private sortStretch(keys: DataView, pending: number[]): void {
    const known = pending.pop()!;
    const end = pending.pop()!;
    const start = pending.pop()!;
    // A code pads its key with zeros. So when all have ended, they differ at most in how many NULs they end with.
    const { least, most } = this.lengths(start, end);
    const goesOn = most > known;
    if (!goesOn && least === most) return;
    const depth = known + this.sharedBytes(keys, start, end, known, Math.min(LOOKAHEAD, least - known));
    if (goesOn) this.encode(keys, start, end, depth);
    else this.encodeLengths(start, end);
    if (end - start <= FEW) this.insert(start, end);
    else this.numbers.subarray(start, end).sort();
    if (goesOn) this.findTies(start, end, depth + CODE_BYTES, pending);
  }

  private lengths(start: number, end: number): { least: number; most: number } {
    const range = { least: 2 ** 30, most: 0 };
    for (let place = start; place < end; place++) {
      const index = this.indexAt(place);
      const length = this.ends[index]! - this.starts[index]!;
      if (length < range.least) range.least = length;
      if (length > range.most) range.most = length;
    }
    return range;
  }

  /** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
  private sharedBytes(keys: DataView, start: number, end: number, depth: number, most: number): number {
    const { starts } = this;
    const first = starts[this.indexAt(start)]! + depth;
    let shared = Math.max(0, most);
    for (let place = start + 1; place < end && shared > 0; place++) {
      shared = commonLength(keys, first, keys, starts[this.indexAt(place)]! + depth, shared);
    }
    return shared;
  }

  private encode(keys: DataView, start: number, end: number, depth: number): void {
    const { starts, ends, halves } = this;
    for (let place = start; place < end; place++) {
      const index = this.indexAt(place);
      const from = Math.min(starts[index]! + depth, ends[index]!);
      const length = ends[index]! - from;
      const second = threeBytes(keys, from + 3, length - 3);
      halves[2 * place + HIGH] = (threeBytes(keys, from, length) << 8) | (second >> 16);
      halves[2 * place + LOW] = (second << 16) | index;
    }
  }

  private encodeLengths(start: number, end: number): void {
    for (let place = start; place < end; place++) {
      const index = this.indexAt(place);
      this.halves[2 * place + HIGH] = this.ends[index]! - this.starts[index]!;
    }
  }

  private insert(start: number, end: number): void {
    const { numbers } = this;
    for (let next = start + 1; next < end; next++) {
      for (let place = next; place > start && numbers[place - 1]! > numbers[place]!; place--) {
        const number = numbers[place]!;
        numbers[place] = numbers[place - 1]!;
        numbers[place - 1] = number;
      }
    }
  }

  private findTies(start: number, end: number, depth: number, pending: number[]): void {
    const { halves } = this;
    for (let first = start, place = start; first < end; first = place) {
      const high = halves[2 * first + HIGH]!;
      const low = halves[2 * first + LOW]! >>> 16;
      do place++;
      while (place < end && halves[2 * place + HIGH] === high && halves[2 * place + LOW]! >>> 16 === low);
      if (place - first > 1) pending.push(first, place, depth);
    }
  }
}
