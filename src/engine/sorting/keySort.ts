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
    const depth = known + this.sharedBytes(keys, start, end, known);
    const goesOn = this.encode(keys, start, end, depth);
    // A code pads its key with zeros. So when all have ended, they differ at most in how many NULs they end with.
    if (!goesOn && this.encodeLengths(start, end)) return;
    if (end - start <= FEW) this.insert(start, end);
    else this.numbers.subarray(start, end).sort();
    if (goesOn) this.findTies(start, end, depth + CODE_BYTES, pending);
  }

  /** Emails and URLs share long prefixes, which would otherwise cost many rounds. */
  private sharedBytes(keys: DataView, start: number, end: number, depth: number): number {
    const { starts, ends } = this;
    const first = starts[this.indexAt(start)]! + depth;
    let shared = Math.min(LOOKAHEAD, ends[this.indexAt(start)]! - first);
    for (let place = start + 1; place < end && shared > 0; place++) {
      const index = this.indexAt(place);
      const from = starts[index]! + depth;
      shared = commonLength(keys, first, keys, from, Math.min(shared, ends[index]! - from));
    }
    return Math.max(0, shared);
  }

  /** Says whether any key had bytes left. */
  private encode(keys: DataView, start: number, end: number, depth: number): boolean {
    const { starts, ends, halves } = this;
    let goesOn = false;
    for (let place = start; place < end; place++) {
      const index = this.indexAt(place);
      const from = Math.min(starts[index]! + depth, ends[index]!);
      const length = ends[index]! - from;
      const second = threeBytes(keys, from + 3, length - 3);
      halves[2 * place + HIGH] = (threeBytes(keys, from, length) << 8) | (second >> 16);
      halves[2 * place + LOW] = (second << 16) | index;
      if (length > 0) goesOn = true;
    }
    return goesOn;
  }

  /** Says whether they are all the same. */
  private encodeLengths(start: number, end: number): boolean {
    const { starts, ends, halves } = this;
    let same = true;
    for (let place = start; place < end; place++) {
      const index = this.indexAt(place);
      if ((halves[2 * place + HIGH] = ends[index]! - starts[index]!) !== halves[2 * start + HIGH]) same = false;
    }
    return same;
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
